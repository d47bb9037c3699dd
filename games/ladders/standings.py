"""The lines of a ladder's table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, F, FloatField, Func, OuterRef, Subquery
from django.db.models.functions import Lower

from accounts.models import LONGEST_NAME, NAME_PATTERN, Player
from games import elo
from games.ladders import ranks
from games.ladders.models import Entry, Ladder, Member, Season
from games.ladders.tally import TALLY_FIELDS

TREND_MATCHES = 5
MOST_FOUND = 20


@dataclass(frozen=True)
class Line:
    # None for a member who is not on the list.
    rank: int | None
    name: str
    rating: float
    matches: int
    wins: int
    draws: int
    losses: int
    last_played_at: datetime | None = None
    trend: float | None = None

    @property
    def is_provisional(self) -> bool:
        return elo.is_provisional(self.matches)


def page(ladder: Ladder, offset: int, limit: int) -> list[Line]:
    return lines_of(ladder, ranks.lines(ladder, offset, limit).values_list("pk", flat=True))


def search(ladder: Ladder, start: str) -> list[Line]:
    """The members whose names start so, listed or not."""
    if not NAME_PATTERN.match(start):
        return []
    start = start.lower()
    joined = ladder.members.filter(player=OuterRef("pk"), status=Member.Status.JOINED)
    # The range is what lets both databases use the index on names.
    players = Player.objects.alias(folded=Lower("username")).filter(
        Exists(joined), folded__range=(start, start + "z" * LONGEST_NAME), folded__startswith=start
    )
    found = players.order_by("folded").annotate(member=Subquery(joined.values("pk")))
    return lines_of(ladder, found.values_list("member", flat=True)[:MOST_FOUND])


def unranked(ladder: Ladder, limit: int) -> list[Line]:
    """The newest members who have yet to play, or have been away."""
    members = ladder.members.filter(status=Member.Status.JOINED, listed=False)
    return lines_of(ladder, members.order_by("-pk").values_list("pk", flat=True)[:limit])


def lines_of(ladder: Ladder, members: Iterable[int]) -> list[Line]:
    """For these keys alone, or the database would work a trend out for each line that it skips."""
    rows = (
        Member.objects.filter(pk__in=list(members))
        .annotate(higher=ranks.higher_in_own_band(ladder), trend=_trend())
        .order_by("-listed", "-rating", "pk")
        .values_list(
            "listed", "higher", "player__username", *TALLY_FIELDS, "last_played_at", "trend"
        )
    )
    return [
        Line(1 + ranks.in_bands_above(ladder, rest[1]) + higher if listed else None, *rest)
        for listed, higher, *rest in rows
    ]


def whole_table(ladder: Ladder) -> Iterator[Line]:
    rows = ranks.listed(ladder).order_by("-rating", "pk")
    rank_by_rating: dict[float, int] = {}
    columns = rows.values_list("player__username", *TALLY_FIELDS, "last_played_at")
    for number, row in enumerate(columns, start=1):
        yield Line(rank_by_rating.setdefault(row[1], number), *row)


def final_table(season: Season, offset: int = 0, limit: int | None = None) -> list[Line]:
    rows = season.standings.order_by("rank", "pk")[offset : limit and offset + limit]
    return [
        Line(*row) for row in rows.values_list("rank", "member__player__username", *TALLY_FIELDS)
    ]


def _trend() -> Subquery:
    rated = Entry.objects.filter(member=OuterRef(OuterRef("pk")), k__gt=0)
    latest = Entry.objects.filter(pk__in=rated.order_by("-position").values("pk")[:TREND_MATCHES])
    return Subquery(latest.values(total=Func(F("change"), function="SUM")), FloatField())
