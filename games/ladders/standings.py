"""The lines of a ladder's table."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, FloatField, Func, OuterRef, QuerySet, Subquery
from django.db.models.functions import Lower

from accounts.models import LONGEST_NAME, NAME_PATTERN, Player
from accounts.names import name_column
from games.engine import elo
from games.ladders import ranks
from games.ladders.models import Entry, Ladder, Member, Season
from games.ladders.tally import TALLY_FIELDS

TREND_MATCHES = 5
MOST_FOUND = 20
_COLUMNS: tuple[Any, ...] = (name_column("player"), *TALLY_FIELDS, "last_played_at")


@dataclass(frozen=True)
class StandingRow:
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
    # The rank that an unlisted member's rating would have.
    would_rank: int = 0

    @property
    def is_provisional(self) -> bool:
        return elo.is_provisional(self.matches)


def page(ladder: Ladder, offset: int, limit: int) -> list[StandingRow]:
    rows = list(_these(ranks.lines(ladder, offset, limit)).values_list(*_COLUMNS, _trend()))
    return _ranked(rows, offset, ranks.rank_of(ladder, rows[0][1])) if rows else []


def ratings(ladder: Ladder, offset: int, limit: int) -> list[tuple[str, float, int]]:
    """Names, ratings and numbers of matches."""
    members = _these(ranks.lines(ladder, offset, limit))
    return list(members.values_list(name_column("player"), "rating", "matches"))


def whole_table(ladder: Ladder) -> list[StandingRow]:
    return _ranked(list(ranks.listed(ladder).order_by("-rating", "pk").values_list(*_COLUMNS)))


def search(ladder: Ladder, start: str) -> list[StandingRow]:
    """The members whose names start so, listed or not."""
    if not NAME_PATTERN.match(start):
        return []
    start = start.lower()
    joined = ladder.members.filter(player=OuterRef("pk"), status=Member.Status.JOINED)
    # The range is what lets both databases use the index on names.
    players = Player.objects.alias(folded=Lower("username")).filter(
        Exists(joined), folded__range=(start, start + "z" * LONGEST_NAME), folded__startswith=start
    )
    found = list(players.order_by("folded").values_list("pk", flat=True)[:MOST_FOUND])
    return _scattered(ladder, ladder.members.filter(player__in=found))


def unranked(ladder: Ladder, limit: int) -> list[StandingRow]:
    """The newest members who have yet to play, or have been away."""
    members = ladder.members.filter(status=Member.Status.JOINED, listed=False).order_by("-pk")
    return _scattered(ladder, _these(members[:limit]))


def final_table(season: Season, offset: int = 0, limit: int | None = None) -> list[StandingRow]:
    rows = season.standings.order_by("rank", "pk")[offset : limit and offset + limit]
    return [
        StandingRow(*row)
        for row in rows.values_list("rank", name_column("member__player"), *TALLY_FIELDS)
    ]


def _these(members: QuerySet[Member]) -> QuerySet[Member]:
    """By their keys, or the database would join a name to each line that it skips."""
    keys = list(members.values_list("pk", flat=True))
    return Member.objects.filter(pk__in=keys).order_by("-rating", "pk")


def _ranked(rows: list[Any], offset: int = 0, first_rank: int = 1) -> list[StandingRow]:
    in_order = ranks.of_lines([row[1] for row in rows], offset, first_rank)
    return [StandingRow(rank, *row) for rank, row in zip(in_order, rows, strict=True)]


def _scattered(ladder: Ladder, members: QuerySet[Member]) -> list[StandingRow]:
    """For members who are not neighbours on the list, so that each rank takes a count."""
    in_order = members.order_by("-listed", "-rating", "pk")
    lines = []
    for listed, higher, *row in in_order.values_list(
        "listed", ranks.higher_in_own_band(ladder), *_COLUMNS, _trend()
    ):
        rank = 1 + ranks.in_bands_above(ladder, row[1]) + higher
        line = StandingRow(rank, *row)
        lines.append(line if listed else replace(line, rank=None, would_rank=rank))
    return lines


def _trend() -> Subquery:
    rated = Entry.objects.filter(member=OuterRef(OuterRef("pk")), k__gt=0)
    latest = Entry.objects.filter(pk__in=rated.order_by("-position").values("pk")[:TREND_MATCHES])
    return Subquery(latest.values(total=Func(F("change"), function="SUM")), FloatField())
