"""The rows that hold something, whichever kind of file they came from."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engine.rosters.cells import BLANK, Cell
from games.engine.rosters.errors import too_many_rows
from games.engine.rosters.limits import MOST_ROWS, MOST_TOP_ROWS


class Row(NamedTuple):
    """`cells` has the filled ones, by column from 1. `width` is a text line's count of all."""

    number: int
    cells: Mapping[int, Cell]
    width: int

    def at(self, column: int) -> Cell:
        return self.cells.get(column, BLANK)


def row_of(number: int, cells: Iterable[tuple[int, Cell]], width: int) -> Row:
    return Row(number, {column: cell for column, cell in cells if cell.text}, width)


def filled(rows: Iterable[Row]) -> list[Row]:
    """Stops reading as soon as there are too many."""
    kept = []
    for row in rows:
        if row.cells:
            kept.append(row)
        if len(kept) > MOST_ROWS + MOST_TOP_ROWS:
            raise too_many_rows()
    return kept


def by_column(rows: Iterable[Row]) -> dict[int, dict[int, Cell]]:
    """Each column's cells by row number, from left to right."""
    columns: dict[int, dict[int, Cell]] = {}
    for row in rows:
        for column, cell in row.cells.items():
            columns.setdefault(column, {})[row.number] = cell
    return dict(sorted(columns.items()))
