"""Lays a tournament out as a cross-table."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.formats.event import Table
from games.engine.formats.standings import EntrantStanding, points_at
from games.tournaments.snapshot import Snapshot


class Mark(NamedTuple):
    """One table, from one player's side."""

    stage: int
    # By their numbers in the grid.
    opponents: list[int]
    opponent_names: list[str]
    points: float | None
    is_forfeit: bool


class EntrantRow(NamedTuple):
    number: int
    name: str
    line: EntrantStanding
    # None where a player would meet themselves.
    cells: list[list[Mark] | None]


class Grid(NamedTuple):
    # Each stage's number, or each opponent's with their name.
    headings: Sequence[tuple[int, str]]
    rows: list[EntrantRow]


def by_opponent(so_far: Snapshot) -> Grid:
    numbers, marks = _marks(so_far)
    rows = [
        EntrantRow(
            numbers[line.key],
            so_far.name(line.key),
            line,
            [
                None if key == line.key else [m for m in marks[line.key] if number in m.opponents]
                for key, number in numbers.items()
            ],
        )
        for line in so_far.standings
    ]
    return Grid([(row.number, row.name) for row in rows], rows)


def by_stage(so_far: Snapshot, shown: Sequence[EntrantStanding]) -> Grid:
    numbers, marks = _marks(so_far)
    stages = sorted({table.stage for table in so_far.event.tables})
    rows = [
        EntrantRow(
            numbers[line.key],
            so_far.name(line.key),
            line,
            [[mark for mark in marks[line.key] if mark.stage == stage] for stage in stages],
        )
        for line in shown
    ]
    return Grid([(stage, "") for stage in stages], rows)


def _marks(so_far: Snapshot) -> tuple[dict[int, int], dict[int, list[Mark]]]:
    numbers = {line.key: number for number, line in enumerate(so_far.standings, 1)}
    marks = defaultdict(list)
    for table in so_far.event.tables:
        for key in table.players:
            marks[key].append(_mark(so_far, table, key, numbers))
    return numbers, marks


def _mark(so_far: Snapshot, table: Table, key: int, numbers: dict[int, int]) -> Mark:
    others = sorted((other for other in table.players if other != key), key=numbers.__getitem__)
    return Mark(
        table.stage,
        [numbers[other] for other in others],
        [so_far.name(other) for other in others],
        points_at(table, key) if table.places else None,
        key in table.forfeited or (bool(others) and table.forfeited.issuperset(others)),
    )
