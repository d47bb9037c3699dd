"""Who stands where in a tournament, and the sums behind its tie-breaks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from games.engine.formats import heats, knockout
from games.engine.formats.event import Event, Table, TieBreak
from games.engine.formats.points import WIN, earned, totals
from games.engine.formats.tiebreaks import Crosstable, total


@dataclass(frozen=True)
class EntrantStanding:
    key: int
    place: int
    points: float
    tiebreaks: dict[TieBreak, float]
    # The tie-breaks that parted them from anyone on equal points, in order.
    parted_by: tuple[TieBreak, ...]
    # Of a knockout.
    is_out: bool

    @property
    def decided_by(self) -> TieBreak | None:
        return self.parted_by[-1] if self.parted_by else None


@dataclass(frozen=True)
class Part:
    stage: int
    opponents: tuple[int, ...]
    value: float
    is_cut: bool
    note: str


@dataclass(frozen=True)
class Working:
    tiebreak: TieBreak
    total: float
    parts: tuple[Part, ...]


def standings(event: Event) -> list[EntrantStanding]:
    """Best first. Equals share a place, and are listed by seed."""
    if event.terms.format.is_knockout:
        return _by_progress(event)
    ranking = Ranking(event)
    return [
        EntrantStanding(
            key,
            place,
            ranking.crosstable.points[key] / WIN,
            {tiebreak: value / WIN for tiebreak, value in ranking.figures[key].items()},
            tuple(ranking.parted_by[key]),
            is_out=False,
        )
        for key, place in _places(ranking.groups)
    ]


def points_at(table: Table, key: int) -> float:
    return earned(table, key) / WIN


def explain(event: Event, key: int) -> list[Working]:
    if not event.terms.tiebreaks:
        return []
    ranking, workings = Ranking(event), []
    for tiebreak in event.terms.tiebreaks:
        shares = ranking.crosstable.shares(tiebreak, key, ranking.tied[tiebreak, key])
        parts = tuple(Part(s.stage, s.opponents, s.value / WIN, s.is_cut, s.note) for s in shares)
        workings.append(Working(tiebreak, total(shares) / WIN, parts))
    return workings


def _by_progress(event: Event) -> list[EntrantStanding]:
    progress = heats.progress(event) if event.terms.table_size > 2 else knockout.progress(event)
    points = totals(event)
    return [
        EntrantStanding(
            key,
            place,
            points[key] / WIN,
            {},
            (),
            key in event.disqualified or not progress[key].is_alive,
        )
        for key, place in _places(by_merit(event, progress))
    ]


def _places(groups: list[list[int]]) -> Iterator[tuple[int, int]]:
    place = 1
    for group in groups:
        yield from ((key, place) for key in group)
        place += len(group)


def equals(keys: Sequence[int], values: Mapping[int, int | tuple[int, ...]]) -> list[list[int]]:
    """Greatest first. Each group keeps the order of `keys`."""
    ordered = sorted(keys, key=values.__getitem__, reverse=True)
    return [list(group) for _, group in groupby(ordered, key=values.__getitem__)]


def by_merit(event: Event, merit: Mapping[int, int | tuple[int, ...]]) -> list[list[int]]:
    """Groups of equals, with the disqualified below everyone."""
    return [
        *equals([key for key in event.seeds if key not in event.disqualified], merit),
        *equals([key for key in event.seeds if key in event.disqualified], merit),
    ]


class Ranking:
    """Orders a Swiss or a round robin: by points, then by each tie-break among those still tied."""

    def __init__(self, event: Event) -> None:
        self.crosstable = Crosstable(event)
        self._games_a_pair = event.terms.cycles
        self.groups = by_merit(event, self.crosstable.points)
        self.figures: dict[int, dict[TieBreak, int]] = {key: {} for key in event.seeds}
        # Who was still level with each player when a tie-break's turn came.
        self.tied: dict[tuple[TieBreak, int], frozenset[int]] = {}
        self.parted_by: dict[int, list[TieBreak]] = {key: [] for key in event.seeds}
        for tiebreak in event.terms.tiebreaks:
            self.groups = [part for group in self.groups for part in self._apply(tiebreak, group)]

    def _apply(self, tiebreak: TieBreak, group: list[int]) -> list[list[int]]:
        tied = frozenset(group)
        values = {key: total(self.crosstable.shares(tiebreak, key, tied)) for key in group}
        is_direct = tiebreak is TieBreak.DIRECT_ENCOUNTER
        parts = self._by_direct_encounter(group) if is_direct else equals(group, values)
        for key in group:
            self.figures[key][tiebreak], self.tied[tiebreak, key] = values[key], tied
            if len(parts) > 1:
                self.parted_by[key].append(tiebreak)
        return parts

    def _by_direct_encounter(self, group: list[int]) -> list[list[int]]:
        tied = frozenset(group)
        scored, at_best = {}, {}
        for key in group:
            shares = self.crosstable.encounters(key, tied)
            met = Counter(rival for share in shares for rival in share.opponents)
            played = sum(min(times, self._games_a_pair) for times in met.values())
            scored[key] = total(shares)
            at_best[key] = scored[key] + WIN * (self._games_a_pair * (len(group) - 1) - played)
        parts = equals(group, scored) if scored == at_best else _sure_of(group, scored, at_best)
        if len(parts) == 1:
            return parts
        return [each for part in parts for each in self._by_direct_encounter(part)]


def _sure_of(group: list[int], scored: dict[int, int], at_best: dict[int, int]) -> list[list[int]]:
    """Where not all have met, only a lead that the missing games could not undo counts."""
    rest, leaders = list(group), []
    while len(rest) > 1:
        leader = max(rest, key=scored.__getitem__)
        if any(at_best[key] >= scored[leader] for key in rest if key != leader):
            break
        rest.remove(leader)
        leaders.append([leader])
    return [*leaders, rest]
