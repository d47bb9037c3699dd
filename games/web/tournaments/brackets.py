"""Cuts a bracket into parts that each fit a printed page, and words its empty seats."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.formats.bracket import Box, Section, StageColumn
from games.tournaments.snapshot import Snapshot

_MOST_BOXES = 16
# As the formats name one, such as W2.1.
_SLOT = re.compile(r"[WLF][0-9]+(\.[0-9]+)?")


class Lane(NamedTuple):
    """One column of a part."""

    title: str
    boxes: Sequence[Box]
    # Its tables feed the next one's in pairs.
    narrows: bool

    @property
    def is_live(self) -> bool:
        return any(box.table and not box.table.is_decided for box in self.boxes)


class BracketPart(NamedTuple):
    title: str
    lanes: list[Lane]


def parts_of(sections: Sequence[Section], table_size: int) -> Iterator[BracketPart]:
    """Larger tables are seeded afresh for each stage, so they have no branches to part."""
    for section in sections:
        columns, title = list(section.columns), section.title
        while columns:
            count = max(1, len(columns[0].boxes) // _MOST_BOXES) if table_size == 2 else 1
            wide = [column for column in columns if len(column.boxes) >= count]
            for index in range(count):
                name = _("%(title)s, part %(part)s of %(count)s") % {
                    "title": title,
                    "part": index + 1,
                    "count": count,
                }
                yield BracketPart(name if count > 1 else title, _lanes(wide, index, count))
            columns, title = (
                columns[len(wide) :],
                _("%(title)s, later stages") % {"title": section.title},
            )


def seats_in(box: Box, so_far: Snapshot) -> Iterator[tuple[int | None, str]]:
    """Of a table still to come: each player if known, and where they come from."""
    for key, source in zip(box.players, box.sources, strict=True):
        yield key, _SLOT.sub(lambda slot: _table_at(slot[0], so_far), source)


def _table_at(slot: str, so_far: Snapshot) -> str:
    return _("table %(number)s") % {"number": so_far.slot_numbers[slot]}


def _lanes(columns: Sequence[StageColumn], index: int, count: int) -> list[Lane]:
    sizes = [len(column.boxes) // count for column in columns]
    return [
        Lane(column.title, column.boxes[index * size : (index + 1) * size], size == 2 * following)
        for column, size, following in zip(columns, sizes, [*sizes[1:], 0], strict=True)
    ]
