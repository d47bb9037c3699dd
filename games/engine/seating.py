"""Seats the players who wait for a rated match. Plain Python."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

FIRST_RANGE = 100
RANGE_AN_HOUR = 25
# Each recent match together counts as this many more points between two players.
POINTS_A_MEETING = 300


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
    pool, tables = _Pool(waiters), []
    for turn, first in enumerate(pool.queue):
        if turn in pool.seated:
            continue
        table, reach = [turn], range_after(first.waited)
        while len(table) < seats and (other := pool.nearest(table, reach)) is not None:
            table.append(other)
        if len(table) == seats:
            pool.seat(table)
            tables.append([pool.queue[each].key for each in table])
    return tables


class _Pool:
    """Knows a waiter by their turn, which is their index in the queue."""

    def __init__(self, waiters: Sequence[Waiter]) -> None:
        self.queue = sorted(waiters, key=lambda waiter: (-waiter.waited, waiter.key))
        self.seated: set[int] = set()
        # Rising and falling by rating, so that a search either way meets equals in their turn.
        self.lines = {
            sign: sorted((sign * waiter.rating, turn) for turn, waiter in enumerate(self.queue))
            for sign in (1, -1)
        }

    def nearest(self, table: Sequence[int], reach: float) -> int | None:
        """Whose widest gap to the table is least, and within reach. Of equals, the earliest."""
        sitting = [self.queue[turn] for turn in table]
        best = nobody = (reach, len(self.queue))
        for sign, line in self.lines.items():
            far_end = min(sign * each.rating for each in sitting)
            for index in range(bisect_left(line, (far_end,)), len(line)):
                position, turn = line[index]
                # A gap is never less than the ratings' difference, which only grows from here.
                if (position - far_end, turn) >= best:
                    break
                if turn not in table:
                    best = min(best, (_widest_gap(sitting, self.queue[turn], best[0]), turn))
        return None if best == nobody else best[1]

    def seat(self, table: Sequence[int]) -> None:
        self.seated.update(table)
        for sign, line in self.lines.items():
            for turn in table:
                del line[bisect_left(line, (sign * self.queue[turn].rating, turn))]


def _widest_gap(sitting: Sequence[Waiter], other: Waiter, limit: float) -> float:
    """Infinite past the limit, which spares looking at the rest of the table."""
    widest = 0.0
    for one in sitting:
        gap = abs(one.rating - other.rating) + POINTS_A_MEETING * one.meetings.get(other.key, 0)
        if gap > limit or other.key in one.kept_apart_from:
            return float("inf")
        widest = max(widest, gap)
    return widest
