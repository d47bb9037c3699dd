"""Invitations by mail, to addresses that no player has."""

from collections.abc import Sequence
from datetime import datetime

from django.conf import settings
from django.urls import reverse

from accounts.models import Player
from games.matches.errors import InvalidInput
from games.notifications import actions as notices
from games.notifications import floods
from games.rosters.errors import BadRoster
from games.rosters.limits import MOST_ROWS
from games.rosters.reading import Line
from games.tournaments import access, log
from games.tournaments.models import LIVE, Invitation, Tournament

_SUBJECT = "An invitation to"


def send(
    tournament: Tournament, lines: Sequence[Line], by: Player, reason: str, now: datetime
) -> set[str]:
    """The addresses that got a mail; none gets a second. The caller holds the lock."""
    earlier = set(tournament.invitations.values_list("address", flat=True))
    new = [line for line in lines if line.player is None and line.address not in earlier]
    if len(earlier) + len(new) > MOST_ROWS:
        raise InvalidInput(f"A tournament holds at most {MOST_ROWS:,} open invitations by mail.")
    _check_not_flooded(new, now)
    invitations = Invitation.objects.bulk_create(
        Invitation(tournament=tournament, address=line.address, wanted_seed=line.seed)
        for line in new
    )
    bodies = {each.address: _letter(tournament, each) for each in invitations}
    notices.mail_strangers(bodies, f"{_SUBJECT} {tournament.name}", now)
    if bodies:
        text = f"Sent {len(bodies)} invitation{'s' * (len(bodies) > 1)} by mail."
        log.record(tournament, by, now, text, reason=reason)
    return set(bodies)


def take_back(tournament_id: int, invitation_id: int, by: Player, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, *LIVE) as tournament:
        if tournament.invitations.filter(pk=invitation_id).delete()[0]:
            log.record(tournament, by, now, "Took back an invitation by mail.")


def _check_not_flooded(lines: Sequence[Line], now: datetime) -> None:
    if flooded := floods.flooded_addresses([line.address for line in lines], _SUBJECT, now):
        problem = f"that address has had {floods.MOST_MAILS_A_DAY} invitations in a day."
        raise BadRoster(
            *(f"Row {line.row}: {problem}" for line in lines if line.address in flooded)
        )


def _letter(tournament: Tournament, invitation: Invitation) -> str:
    path = reverse("tournament_invitation", args=[tournament.slug, invitation.key])
    return (
        f"You are invited to play in “{tournament.name}”, a tournament of "
        f"{tournament.set_up_game().title}. To see it, and to enter:\n\n"
        f"{settings.SITE_URL}{path}\n\nIf you would rather not, ignore this."
    )
