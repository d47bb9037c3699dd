"""Orders a Swiss or a round robin: by points, and then by each tie-break among those still tied."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from games.engine.formats.event import Event, TieBreak
from games.engine.formats.points import WIN
from games.engine.formats.tiebreaks import Crosstable, total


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
    def __init__(self, event: Event) -> None:
        self.crosstable = Crosstable(event)
        self._games_a_pair = event.terms.cycles
        self.groups = by_merit(event, self.crosstable.points)
        self.figures: dict[int, dict[TieBreak, int]] = {key: {} for key in event.seeds}
        # Who was still level with each player when a tie-break's turn came.
        self.tied: dict[tuple[TieBreak, int], frozenset[int]] = {}
        self.decided_by: dict[int, TieBreak] = {}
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
                self.decided_by[key] = tiebreak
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
