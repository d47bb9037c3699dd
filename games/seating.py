"""Seats the players who wait for a rated match. Plain Python."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

FIRST_RANGE = 100
RANGE_AN_HOUR = 25
# Each recent match together counts as this many more points between two players.
POINTS_A_MEETING = 300

_by_rating = attrgetter("rating")


class Waiter(NamedTuple):
    """Both players of a pair list the other, where they are kept apart or have met."""

    key: int
    rating: float
    waited: timedelta
    kept_apart_from: Collection[int]
    meetings: Mapping[int, int]


def range_after(waited: timedelta) -> float:
    return FIRST_RANGE + RANGE_AN_HOUR * (waited / timedelta(hours=1))


def draw(waiters: Sequence[Waiter], seats: int) -> list[list[int]]:
    """Full tables, as keys. Whoever has waited longest is served first, with the nearest players.

    Every pair at a table is within the range of the one that it was drawn for.
    """
    free, tables = sorted(waiters, key=_by_rating), []
    seated: set[int] = set()
    for first in sorted(waiters, key=lambda waiter: (-waiter.waited, waiter.key)):
        if first.key not in seated and (table := _table_for(first, free, seats)):
            tables.append([waiter.key for waiter in table])
            seated.update(tables[-1])
            free = [waiter for waiter in free if waiter.key not in seated]
    return tables


def _table_for(first: Waiter, free: Sequence[Waiter], seats: int) -> list[Waiter] | None:
    reach = range_after(first.waited)
    low = bisect_left(free, first.rating - reach, key=_by_rating)
    high = bisect_right(free, first.rating + reach, key=_by_rating)
    table, candidates = [first], [(0.0, other) for other in free[low:high]]
    while len(table) < seats:
        furthest = ((max(so_far, _gap(table[-1], other)), other) for so_far, other in candidates)
        candidates = [(gap, other) for gap, other in furthest if gap <= reach]
        if len(table) + len(candidates) < seats:
            return None
        table.append(min(candidates, key=lambda each: (each[0], -each[1].waited))[1])
    return table


def _gap(one: Waiter, other: Waiter) -> float:
    if one.key == other.key or other.key in one.kept_apart_from:
        return float("inf")
    return abs(one.rating - other.rating) + POINTS_A_MEETING * one.meetings.get(other.key, 0)
