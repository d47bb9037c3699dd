"""Seats a stage of a Swiss at tables of three or more. Players are their ranks, from 0."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from random import Random

from games.engine.formats.tables import even_sizes

# The search past the first dead end is bounded by steps, not by time, so that it repeats.
_MOST_STEPS = 400
_MOST_SWAPS_WEIGHED = 200_000
# How many ranks apart two players may be who are swapped only to bring scores closer.
_REACH = 32


def draw(
    scores: Sequence[int], met: Sequence[Mapping[int, int]], table_size: int
) -> list[list[int]]:
    room = _Room(scores, met, _by_score(scores, table_size))
    room.part_old_opponents()
    room.wander()
    room.bring_scores_closer()
    tables: dict[int, list[int]] = {}
    for rank, table in enumerate(room.table_of):
        tables.setdefault(table, []).append(rank)
    return list(tables.values())


def _by_score(scores: Sequence[int], table_size: int) -> list[int]:
    """Each player's table. Equals are dealt round theirs, so that the top meet the bottom."""
    sizes = even_sizes(len(scores), table_size)
    seats = [(chair, table) for table, size in enumerate(sizes) for chair in range(size)]
    return [
        table
        for _, equals in groupby(range(len(scores)), key=scores.__getitem__)
        for _, table in sorted(seats[rank] for rank in equals)
    ]


class _Room:
    """A seating that is improved by swapping two players at a time."""

    def __init__(
        self, scores: Sequence[int], met: Sequence[Mapping[int, int]], table_of: list[int]
    ) -> None:
        self.scores, self.met, self.table_of = scores, met, table_of
        self.ranks = range(len(scores))
        self.sizes = [table_of.count(table) for table in range(max(table_of) + 1)]
        self.totals = [0] * len(self.sizes)
        # By table, then by player: how often they have met those who sit there.
        self.known = [[0] * len(scores) for _ in self.sizes]
        for rank in self.ranks:
            self._count(rank, 1)

    def part_old_opponents(self) -> None:
        """Swaps each with the nearest player that helps, until no swap does."""
        has_improved = True
        while has_improved:
            has_improved = False
            for one in filter(self._repeats_of, self.ranks):
                helpful = (other for other in self._others(one) if self._added(one, other) < 0)
                if (other := next(helpful, None)) is not None:
                    self._swap(one, other)
                    has_improved = True

    def wander(self) -> None:
        """Makes swaps that do not help in the hope of later ones that do, and keeps the best."""
        if len(self.sizes) == 1:
            return
        dice, best, excess = Random(0), list(self.table_of), 0
        just_moved: tuple[int, ...] = ()
        for _ in range(min(_MOST_STEPS, _MOST_SWAPS_WEIGHED // len(self.ranks))):
            if not (clashing := list(filter(self._repeats_of, self.ranks))):
                break
            one = dice.choice(clashing)
            others = self._others(one)
            added = [(other in just_moved, self._added(one, other)) for other in others]
            other = others[added.index(min(added))]
            excess += self._added(one, other)
            self._swap(one, other)
            just_moved = (one, other)
            if excess < 0:
                best, excess = list(self.table_of), 0
        for rank, table in enumerate(best):
            self._move(rank, table)

    def bring_scores_closer(self) -> None:
        has_improved = True
        while has_improved:
            has_improved = False
            for one in self.ranks:
                for other in self.ranks[one + 1 : one + 1 + _REACH]:
                    if self._narrows_scores(one, other) and self._added(one, other) <= 0:
                        self._swap(one, other)
                        has_improved = True

    def _narrows_scores(self, one: int, other: int) -> bool:
        """Whether a swap lessens the squares of the scores' distances from their tables' means."""
        here, there = self.table_of[one], self.table_of[other]
        gap = self.scores[other] - self.scores[one]
        if not gap or here == there:
            return False
        rise = gap * (2 * self.totals[here] + gap) * self.sizes[there]
        fall = gap * (2 * self.totals[there] - gap) * self.sizes[here]
        return rise > fall

    def _others(self, one: int) -> list[int]:
        """Those at other tables, nearest in rank first."""
        table_of, here = self.table_of, self.table_of[one]
        elsewhere = [other for other in self.ranks if table_of[other] != here]
        return sorted(elsewhere, key=lambda other: abs(other - one))

    def _repeats_of(self, rank: int) -> int:
        return self.known[self.table_of[rank]][rank]

    def _added(self, one: int, other: int) -> int:
        """How many more repeats there would be after a swap."""
        here, there = self.known[self.table_of[one]], self.known[self.table_of[other]]
        return there[one] + here[other] - here[one] - there[other] - 2 * self.met[one].get(other, 0)

    def _swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        self._move(one, there)
        self._move(other, here)

    def _move(self, rank: int, table: int) -> None:
        if table != self.table_of[rank]:
            self._count(rank, -1)
            self.table_of[rank] = table
            self._count(rank, 1)

    def _count(self, rank: int, sign: int) -> None:
        table = self.table_of[rank]
        self.totals[table] += sign * self.scores[rank]
        known = self.known[table]
        for opponent, times in self.met[rank].items():
            known[opponent] += sign * times
