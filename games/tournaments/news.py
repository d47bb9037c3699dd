"""What a tournament tells its players and organisers. No notice holds a player's name."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.urls import reverse

from games.notifications import actions as notices
from games.tournaments.models import Entrant, Tournament


def tell_each(
    tournament: Tournament, bodies: Mapping[int, str], headline: str, now: datetime, page: str = ""
) -> None:
    """Part of one change, which makes it once. The caller holds the lock."""
    path = reverse(page or "tournament", args=[tournament.slug])
    occasion = f"{tournament.pk} {tournament.version} {headline}"[:60]
    subject = f"{tournament.name}: {headline}"
    notices.tell_news(notices.Kind.TOURNAMENT, bodies, occasion, subject, path, now)


def tell(
    tournament: Tournament, players: Iterable[int], headline: str, body: str, now: datetime
) -> None:
    tell_each(tournament, dict.fromkeys(players, body), headline, now)


def tell_everyone(tournament: Tournament, headline: str, body: str, now: datetime) -> None:
    interested = (Entrant.Status.ENTERED, Entrant.Status.WAITING)
    players = tournament.entrants.filter(status__in=interested).values_list("player", flat=True)
    tell(tournament, players, headline, body, now)


def tell_organisers(tournament: Tournament, headline: str, body: str, now: datetime) -> None:
    organisers = [tournament.organiser_id, *tournament.co_organisers.values_list("pk", flat=True)]
    tell_each(tournament, dict.fromkeys(organisers, body), headline, now, "tournament_desk")


def because(reason: str) -> str:
    return f"The reason given: “{reason}”"
