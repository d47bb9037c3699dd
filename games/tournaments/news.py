"""What a tournament tells its players and organisers. No notice holds a player's name."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.digests import digest
from games.notifications import actions as notices
from games.notifications import floods
from games.notifications.wording import in_zone
from games.tournaments.models import WILLING, Tournament

# Stands for a moment in each reader's own zone. No user's text can hold a NUL.
WHEN = "\0"


def tell_each(
    tournament: Tournament,
    bodies: Mapping[int, str],
    headline: str,
    now: datetime,
    page: str = "tournament",
    when: datetime | None = None,
) -> None:
    """Part of one change, which makes it once. The caller holds the lock."""
    if when:
        zones = Player.objects.filter(pk__in=bodies).values_list("pk", "time_zone")
        bodies = {key: bodies[key].replace(WHEN, in_zone(when, zone)) for key, zone in zones}
    occasion = f"{tournament.pk} {tournament.version} {digest(headline)}"
    subject = _("%(tournament)s: %(news)s") % {"tournament": tournament.name, "news": headline}
    path = reverse(page, args=[tournament.slug])
    notices.tell_news(notices.Kind.TOURNAMENT, bodies, occasion, subject, path, now)


def tell(
    tournament: Tournament,
    players: Iterable[int],
    headline: str,
    body: str,
    now: datetime,
    when: datetime | None = None,
) -> None:
    tell_each(tournament, dict.fromkeys(players, body), headline, now, when=when)


def invite(
    tournament: Tournament, players: Collection[int], headline: str, body: str, now: datetime
) -> None:
    """For news that a player did not ask for, of which a day holds only so much."""
    tell(tournament, sorted(floods.players_to_tell(players, now)), headline, body, now)


def tell_everyone(
    tournament: Tournament, headline: str, body: str, now: datetime, when: datetime | None = None
) -> None:
    players = tournament.entrants.filter(status__in=WILLING).values_list("player", flat=True)
    tell(tournament, players, headline, body, now, when)


def tell_organisers(tournament: Tournament, headline: str, body: str, now: datetime) -> None:
    organisers = [tournament.organiser_id, *tournament.co_organisers.values_list("pk", flat=True)]
    tell_each(tournament, dict.fromkeys(organisers, body), headline, now, "tournament_desk")


def because(reason: str) -> str:
    return _("The reason given: “%(reason)s”") % {"reason": reason}
