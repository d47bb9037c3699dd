"""Cuts a bracket into parts that each fit a printed page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.formats.bracket import Box, Column, Section

_MOST_BOXES = 16


class Lane(NamedTuple):
    """One column of a part."""

    title: str
    boxes: Sequence[Box]
    # Its tables feed the next one's in pairs.
    narrows: bool

    @property
    def is_live(self) -> bool:
        return any(box.table and not box.table.is_decided for box in self.boxes)


class Part(NamedTuple):
    title: str
    lanes: list[Lane]


def parts_of(sections: Sequence[Section], table_size: int) -> Iterator[Part]:
    """Larger tables are seeded afresh for each stage, so they have no branches to part."""
    for section in sections:
        columns, title = list(section.columns), section.title
        while columns:
            count = max(1, len(columns[0].boxes) // _MOST_BOXES) if table_size == 2 else 1
            wide = [column for column in columns if len(column.boxes) >= count]
            for index in range(count):
                name = f"{title}, part {index + 1} of {count}" if count > 1 else title
                yield Part(name, _lanes(wide, index, count))
            columns, title = columns[len(wide) :], f"{section.title}, later rounds"


def _lanes(columns: Sequence[Column], index: int, count: int) -> list[Lane]:
    sizes = [len(column.boxes) // count for column in columns]
    return [
        Lane(column.title, column.boxes[index * size : (index + 1) * size], size == 2 * following)
        for column, size, following in zip(columns, sizes, [*sizes[1:], 0], strict=True)
    ]
