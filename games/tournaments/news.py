"""What a tournament tells its players and organisers. No notice holds a player's name."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import TypedDict, Unpack

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import AuditEntry, Player
from games.notifications import actions as notices
from games.notifications import daily_limits
from games.notifications.wording import in_zone
from games.tournaments.models import WILLING, Tournament
from liars.lib.digests import digest

# Stands for a moment in each reader's own zone. No user's text can hold a NUL.
WHEN = "\0"


class Details(TypedDict, total=False):
    # The moment that `WHEN` stands for.
    when: datetime | None
    # The line of the log whose reason follows the news.
    ruling: AuditEntry
    # Whose own words the news is. It does not reach somebody who has blocked them.
    sender: Player


def tell_each(
    tournament: Tournament,
    bodies: Mapping[int, str],
    headline: str,
    now: datetime,
    page: str = "tournament",
    **more: Unpack[Details],
) -> None:
    """Part of one change, which makes it once. The caller holds the lock."""
    if when := more.get("when"):
        zones = Player.objects.filter(pk__in=bodies).values_list("pk", "time_zone")
        bodies = {key: bodies[key].replace(WHEN, in_zone(when, zone)) for key, zone in zones}
    occasion = f"{tournament.pk} {tournament.version} {digest(headline)}"
    subject = _("%(tournament)s: %(news)s") % {"tournament": tournament.name, "news": headline}
    path, ruling = reverse(page, args=[tournament.slug]), more.get("ruling")
    reason = notices.Reason(ruling.by, ruling.reason) if ruling and ruling.by else None
    kind = notices.Kind.TOURNAMENT
    notices.tell_news(kind, bodies, occasion, subject, path, now, more.get("sender"), reason)


def tell(
    tournament: Tournament,
    players: Iterable[int],
    headline: str,
    body: str,
    now: datetime,
    **more: Unpack[Details],
) -> None:
    tell_each(tournament, dict.fromkeys(players, body), headline, now, **more)


def invite(
    tournament: Tournament,
    players: Collection[int],
    headline: str,
    body: str,
    now: datetime,
    **more: Unpack[Details],
) -> None:
    """For news that a player did not ask for, of which a day holds only so much."""
    tell(
        tournament, sorted(daily_limits.players_to_tell(players, now)), headline, body, now, **more
    )


def tell_everyone(
    tournament: Tournament, headline: str, body: str, now: datetime, **more: Unpack[Details]
) -> None:
    players = tournament.entrants.filter(status__in=WILLING).values_list("player", flat=True)
    tell(tournament, players, headline, body, now, **more)


def tell_organisers(tournament: Tournament, headline: str, body: str, now: datetime) -> None:
    organisers = [tournament.organiser_id]
    if tournament.club_id:
        organisers = list(clubs.organisers_of(tournament.club_id).values_list("pk", flat=True))
    organisers += tournament.co_organisers.values_list("pk", flat=True)
    tell_each(tournament, dict.fromkeys(organisers, body), headline, now, "tournament_desk")
