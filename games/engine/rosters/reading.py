"""Reads a roster: a file's bytes in, the players and addresses that it lists out."""

from collections.abc import Iterator, Mapping, Sequence

from games.engine.rosters import columns, lists
from games.engine.rosters.entries import RosterEntry, entries_of
from games.engine.rosters.errors import BadRoster, RosterTooLarge, too_many_rows
from games.engine.rosters.headers import IDENTIFYING, heading_of, plain_header, split_top
from games.engine.rosters.known import Directory, Known, look_up
from games.engine.rosters.limits import MOST_BYTES, MOST_ROWS
from games.engine.rosters.rows import Cell, Row
from games.engine.rosters.text import text_rows
from games.engine.rosters.workbook import visible_sheets
from games.rules.language import gettext as _
from games.rules.phrasing import quoted, some_of

_ZIP_SIGNATURES = (b"PK\3\4", b"PK\5\6")


def read_roster(data: bytes, directory: Directory) -> list[RosterEntry]:
    """In file order, each player or address once. Raises BadRoster or RosterTooLarge."""
    if len(data) > MOST_BYTES:
        raise RosterTooLarge(_("A roster is at most %(size)d MB.") % {"size": MOST_BYTES >> 20})
    is_workbook = data.startswith(_ZIP_SIGNATURES)
    sheets = visible_sheets(data) if is_workbook else {"": text_rows(data)}
    cells = (cell for rows in sheets.values() for cell in _worth_asking(rows, not is_workbook))
    known = look_up(cells, directory)
    header, rows = split_top(_roster_sheet(sheets, known), known)
    if len(rows) > MOST_ROWS:
        raise too_many_rows()
    if rows and not header and not is_workbook:
        rows = [lists.spread(row, known, alone=len(rows) == 1) for row in rows]
        rows = lists.as_list(rows, known) or rows
    entries = []
    if rows:
        layout = (
            columns.by_header(header, rows, known) if header else columns.by_content(rows, known)
        )
        entries = entries_of(rows, layout, known)
    if not entries:
        raise BadRoster(_("This roster is empty: it lists no players."))
    return entries


def _worth_asking(rows: Sequence[Row], typed: bool) -> Iterator[Cell]:
    if header := plain_header(rows):
        named = {c for c, cell in header.cells.items() if heading_of(cell.text) in IDENTIFYING}
        for row in rows:
            yield from (cell for c, cell in row.cells.items() if c in named or cell.address)
        return
    for row in rows:
        for cell in row.cells.values():
            yield cell
            if typed and (len(row.cells) == 1 or row is rows[-1]):
                yield from lists.pieces(cell)


def _roster_sheet(sheets: Mapping[str, list[Row]], known: Known) -> list[Row]:
    """The one that lists players. The others may hold notes."""
    rosters = [
        name
        for name, rows in sheets.items()
        if any(map(known.is_anybody_in, rows)) or (len(rows) > 1 and plain_header(rows))
    ]
    if len(rosters) > 1:
        names = some_of([quoted(name) for name in rosters])
        raise BadRoster(
            _("The sheets %(names)s each list players. Hide or delete all but one.")
            % {"names": names}
        )
    return sheets[rosters[0]] if rosters else next(filter(None, sheets.values()), [])
