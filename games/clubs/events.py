"""What is in a club's calendar: its tournaments, their coming repeats, and its seasons' ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import Club
from games.clubs import schedule
from games.clubs.models import Repeat
from games.ladders.models import Ladder, Season
from games.tournaments.models import Status

_REPEATS_AHEAD = 3
MOST_TOURNAMENTS = 500


@dataclass(frozen=True)
class ClubEvent:
    # The same for as long as the event lasts, whatever it is called and whenever it is.
    key: str
    title: str
    at: datetime
    # None for a repeat that has not been made yet.
    path: str | None
    about: str = ""
    version: int = 0
    is_cancelled: bool = False


def since(club: Club, moment: datetime, now: datetime) -> list[ClubEvent]:
    """In order of time."""
    events = [*_tournaments(club, moment), *_repeats(club, now), *_seasons(club, moment)]
    return sorted((each for each in events if each.at >= moment), key=lambda each: each.at)


def upcoming(club: Club, now: datetime) -> list[ClubEvent]:
    return [each for each in since(club, now, now) if not each.is_cancelled]


def _tournaments(club: Club, moment: datetime) -> Iterator[ClubEvent]:
    dated = club.tournaments.annotate(at=Coalesce("started_at", "starts_at")).filter(at__gte=moment)
    for tournament in dated.select_related("edition__repeat").order_by("-at")[:MOST_TOURNAMENTS]:
        key, version = f"tournament-{tournament.pk}", tournament.version
        # It takes the place of the event that stood for it.
        if (edition := getattr(tournament, "edition", None)) and edition.number > 1:
            key, version = _key(edition.repeat, edition.number), version + edition.repeat.version
        yield ClubEvent(
            key,
            tournament.name,
            tournament.at,
            tournament.get_absolute_url(),
            tournament.about,
            version,
            tournament.status == Status.CANCELLED,
        )


def _repeats(club: Club, now: datetime) -> Iterator[ClubEvent]:
    for repeat in club.repeats.select_related("latest__edition"):
        # Once it has stopped, the same few stay, as cancelled.
        starts = schedule.coming(repeat, repeat.latest.created_at if repeat.is_stopped else now)
        first = repeat.latest.edition.number + 1
        for number, start in enumerate(islice(starts, _REPEATS_AHEAD), first):
            yield ClubEvent(
                _key(repeat, number),
                schedule.name_for(repeat, start),
                start,
                None,
                repeat.latest.about,
                repeat.version,
                repeat.is_stopped,
            )


def _key(repeat: Repeat, number: int) -> str:
    return f"repeat-{repeat.pk}-{number}"


def _seasons(club: Club, moment: datetime) -> Iterator[ClubEvent]:
    ended = Season.objects.filter(ladder__club=club, ended_at__gte=moment)
    for season in ended.select_related("ladder"):
        yield _season_end(season.ladder, season.number, season.ended_at)
    for ladder in Ladder.objects.filter(club=club):
        if ladder.season_ends_at:
            yield _season_end(ladder, ladder.season_number, ladder.season_ends_at)


def _season_end(ladder: Ladder, number: int, at: datetime) -> ClubEvent:
    title = _("%(ladder)s: season %(number)d ends") % {"ladder": ladder.name, "number": number}
    return ClubEvent(f"season-{ladder.pk}-{number}", title, at, ladder.get_absolute_url())
