"""Tells a typed list, with several players on a line, from a table."""

import re
from collections.abc import Sequence

from games.engine.rosters.errors import too_many_rows
from games.engine.rosters.known import Known
from games.engine.rosters.limits import MOST_ROWS
from games.engine.rosters.rows import Cell, Row, cell_of

_BETWEEN_WORDS = re.compile(r"[,; ]+(?:(?:and|&) )?")
_LAST_OF_A_LIST = re.compile(r"(?:\S+ )?(?:and|&) \S+")
_AFTER_MAILBOX = re.compile(r"(?<=>)[,; ]*")


def pieces(cell: Cell) -> list[Cell]:
    """What a value would be if it were several."""
    if cell.address or (cell.name and "," not in cell.name and ";" not in cell.name):
        return [cell]
    separator = _AFTER_MAILBOX if ">" in cell.text else _BETWEEN_WORDS
    text = cell.text.removeprefix("and ").removeprefix("& ")
    words = separator.split(
        text.rstrip(".!") if is_a_sentence_end(cell) else text, maxsplit=MOST_ROWS
    )
    return [cell_of(word) for word in words if word]


def is_a_sentence_end(cell: Cell) -> bool:
    """As in "ada, bo and cy"."""
    return bool(_LAST_OF_A_LIST.fullmatch(cell.text))


def spread(row: Row, known: Known, alone: bool) -> Row:
    """Gives a cell to each of the players that share one. `alone`: it is the only line."""
    if len(row.cells) > 1 and not (alone or any(map(is_a_sentence_end, row.cells.values()))):
        return row
    cells = [piece for cell in row.cells.values() for piece in _several(cell, known, alone)]
    if cells == list(row.cells.values()):
        return row
    return Row(row.number, dict(enumerate(cells, 1)), len(cells))


def as_list(rows: Sequence[Row], known: Known) -> list[Row] | None:
    """A row for each item, or None for a table."""
    if len(rows) == 1:
        # A phone puts a capital on the first name of a list, as in "Ada, bo".
        is_list = _lists_several(rows[0], known) and (
            known.is_somebody(rows[0].first) or not _is_name_and_username(rows[0])
        )
    else:
        # A spreadsheet's rows are all of one width. Mail programs copy addresses in brackets.
        typed = len({row.width for row in rows}) > 1 or all(
            cell.text.endswith(">") for row in rows for cell in row.cells.values()
        )
        crowded = [row for row in rows if len(row.cells) > 1]
        are_lists = (_is_of_one_kind(r, known) and not _is_name_and_username(r) for r in crowded)
        is_list = typed and bool(crowded) and all(are_lists)
    if not is_list:
        return None
    if sum(len(row.cells) for row in rows) > MOST_ROWS:
        raise too_many_rows()
    return [Row(row.number, {1: cell}, 1) for row in rows for cell in row.cells.values()]


def _several(cell: Cell, known: Known, alone: bool) -> list[Cell]:
    words = pieces(cell)
    found = sum(map(known.is_somebody, words))
    # With one of them mistyped, the others must not pass for a remark.
    if is_a_sentence_end(cell) and (found or len(words) == 1):
        return words
    if 2 * found <= len(words) or (len(words) == 2 and all(w.is_proper_name for w in words)):
        return [cell]
    return words if alone or not _has_real_name(words, known) else [cell]


def _has_real_name(words: Sequence[Cell], known: Known) -> bool:
    """As in "Sam Baker: samb77". Two words alone are one, even if both are usernames."""
    if any(word.address for word in words):
        return False
    return len(words) == 2 or (words[0].is_proper_name and not all(map(known.is_somebody, words)))


def _lists_several(row: Row, known: Known) -> bool:
    """Otherwise the line is one player's row: a name, an address, a seed and so on."""
    cells = row.cells.values()
    addresses = [cell for cell in cells if cell.resembles_address]
    words = [c for c in cells if c.name in known.names or (c.name and not c.is_number)]
    if len(addresses) != 1:
        return len(addresses) > 1 or len(words) > 1
    # "Sam, Baker, sam@example.org" is one person, even if somebody is called sam.
    if all(word.is_proper_name for word in words) and not all(map(known.is_somebody, words)):
        return False
    named = {known.owner(word) for word in words} - {None}
    if known.owner(addresses[0]) in named and any(word.is_proper_name for word in words):
        return False
    return len(words) > 1 and bool(named - {known.owner(addresses[0])})


def _is_of_one_kind(row: Row, known: Known) -> bool:
    cells = row.cells.values()
    return all(cell.resembles_address for cell in cells) or (
        all(cell.name and not cell.is_number for cell in cells)
        and sum(map(known.is_somebody, cells)) > 1
    )


def _is_name_and_username(row: Row) -> bool:
    """As in "Sam, samb77"."""
    cells = list(row.cells.values())
    return [cell.is_proper_name for cell in cells] == [True, False] and bool(cells[1].name)
