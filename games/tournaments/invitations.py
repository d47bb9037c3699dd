"""Invitations by mail, to addresses that no player has."""

from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import Player
from games.engine.rosters.entries import RosterEntry
from games.engine.rosters.errors import BadRoster
from games.engine.rosters.limits import MOST_ROWS
from games.matches.errors import InvalidInput
from games.notifications import actions as notices
from games.notifications import daily_limits
from games.tournaments import access, log
from games.tournaments.models import LIVE, Invitation, Tournament

_SUBJECT = gettext_lazy("An invitation to %(tournament)s")


def send(
    tournament: Tournament, lines: Sequence[RosterEntry], by: Player, reason: str, now: datetime
) -> set[str]:
    """The addresses that got a mail; none gets a second. The caller holds the lock."""
    earlier = set(tournament.invitations.values_list("address", flat=True))
    new = [line for line in lines if line.player is None and line.address not in earlier]
    if len(earlier) + len(new) > MOST_ROWS:
        raise InvalidInput(
            _("A tournament holds at most %(most)s open invitations by mail.")
            % {"most": intcomma(MOST_ROWS)}
        )
    _check_not_flooded(new, now)
    invitations = Invitation.objects.bulk_create(
        Invitation(tournament=tournament, address=line.address, wanted_seed=line.seed)
        for line in new
    )
    bodies = {each.address: _letter(tournament, each) for each in invitations}
    notices.mail_strangers(bodies, _SUBJECT % {"tournament": tournament.name}, now)
    if bodies:
        text = ngettext(
            "Sent %(count)s invitation by mail.", "Sent %(count)s invitations by mail.", len(bodies)
        ) % {"count": len(bodies)}
        log.record(tournament, by, now, text, reason=reason)
    return set(bodies)


def take_back(tournament_id: int, invitation_id: int, by: Player, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, *LIVE) as tournament:
        if tournament.invitations.filter(pk=invitation_id).delete()[0]:
            log.record(tournament, by, now, _("Took back an invitation by mail."))


def link(tournament: Tournament, invitation: Invitation) -> str:
    path = reverse("tournament_invitation", args=[tournament.slug, invitation.key])
    return f"{settings.SITE_URL}{path}"


def _check_not_flooded(lines: Sequence[RosterEntry], now: datetime) -> None:
    subject_start = str(_SUBJECT).partition("%(")[0]
    if flooded := daily_limits.flooded_addresses(
        [line.address for line in lines], subject_start, now
    ):
        problem = _("Row %(row)s: that address has had %(most)s invitations in a day.")
        rows = (line.row for line in lines if line.address in flooded)
        raise BadRoster(
            *(problem % {"row": row, "most": daily_limits.MOST_MAILS_A_DAY} for row in rows)
        )


def _letter(tournament: Tournament, invitation: Invitation) -> str:
    return _(
        "You are invited to play in “%(tournament)s”, a tournament of %(game)s. "
        "To see it, and to enter:\n\n%(link)s\n\nIf you would rather not, ignore this."
    ) % {
        "tournament": tournament.name,
        "game": tournament.set_up_game().title,
        "link": link(tournament, invitation),
    }
