"""The table of a tournament, and the sums behind its tie-breaks."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.formats import heats, knockout
from games.engine.formats.event import Event, Table, TieBreak
from games.engine.formats.points import WIN, earned, totals
from games.engine.formats.ranking import Ranking, by_merit
from games.engine.formats.tiebreaks import total


@dataclass(frozen=True)
class Standing:
    key: int
    place: int
    points: float
    tiebreaks: dict[TieBreak, float]
    # The last tie-break that parted them from anyone on equal points.
    decided_by: TieBreak | None
    # Of a knockout.
    is_out: bool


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


def standings(event: Event) -> list[Standing]:
    """Best first. Equals share a place, and are listed by seed."""
    if event.terms.format.is_knockout:
        return _by_progress(event)
    ranking = Ranking(event)
    return [
        Standing(
            key,
            place,
            ranking.crosstable.points[key] / WIN,
            {tiebreak: value / WIN for tiebreak, value in ranking.figures[key].items()},
            ranking.decided_by.get(key),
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


def _by_progress(event: Event) -> list[Standing]:
    progress = heats.progress(event) if event.terms.table_size > 2 else knockout.progress(event)
    points = totals(event)
    return [
        Standing(
            key,
            place,
            points[key] / WIN,
            {},
            None,
            key in event.disqualified or not progress[key].is_alive,
        )
        for key, place in _places(by_merit(event, progress))
    ]


def _places(groups: list[list[int]]) -> Iterator[tuple[int, int]]:
    place = 1
    for group in groups:
        yield from ((key, place) for key in group)
        place += len(group)
