"""Which columns hold the usernames, the addresses and the seeds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.rosters.errors import BadRoster
from games.engine.rosters.headers import IDENTIFYING, Heading, heading_of
from games.engine.rosters.known import Known
from games.engine.rosters.rows import Cell, Row, by_column
from games.rules.language import Phrase
from games.rules.language import gettext_lazy as _
from games.rules.phrasing import quoted

_Columns = Mapping[int, Mapping[int, Cell]]
# Translators: The headings Username, Player, Email and Seed are read only in English.
_NO_HEADING = _("Row %(row)d: no column is headed Username, Player or Email.")
_TWO_USERNAMES = _(
    # Translators: Here and in the next, the headings Username, Email and Seed stay in English.
    "Row %(row)d: the columns are ambiguous. Both %(one)s and %(other)s could be the username. "
    "Add a header that says Username, Email or Seed, or put one player on each line."
)
_TWO_SEEDS = _(
    "Row %(row)d: the columns are ambiguous. Both %(one)s and %(other)s could be the seed. "
    "Add a header that says Username, Email or Seed, or put one player on each line."
)
# In the order of a Layout's fields.
_TWO_HEADINGS = (
    _(
        "Row %(row)d: the columns are ambiguous. Both %(one)s and %(other)s could hold the "
        "username, and they differ in row %(differing)d. Rename or delete one."
    ),
    _(
        "Row %(row)d: the columns are ambiguous. Both %(one)s and %(other)s could hold the "
        "address, and they differ in row %(differing)d. Rename or delete one."
    ),
    _(
        "Row %(row)d: the columns are ambiguous. Both %(one)s and %(other)s could hold the "
        "seed, and they differ in row %(differing)d. Rename or delete one."
    ),
)


class Preferred:
    """Some columns, best first. A look-up walks the row's cells, as there may be many columns."""

    def __init__(self, columns: Sequence[int]) -> None:
        self.ranks = {column: rank for rank, column in enumerate(dict.fromkeys(columns))}

    def cells_in(self, row: Row) -> list[Cell]:
        filled = sorted((self.ranks[at], at) for at in row.cells if at in self.ranks)
        return [row.cells[column] for _, column in filled]


class Layout(NamedTuple):
    """Of several columns for one thing, a row's first filled one counts."""

    names: Preferred
    addresses: Preferred
    seeds: Preferred


def by_header(header: Row, rows: Sequence[Row], known: Known) -> Layout:
    columns = by_column(rows)
    under: dict[Heading | None, list[int]] = {kind: [] for kind in (*Heading, None)}
    for column, cell in header.cells.items():
        if column in columns:
            under[heading_of(cell.text)].append(column)
    unlabelled = [column for column in columns if column not in header.cells]

    names = _headed_names(under, columns, known)
    addresses = (
        under[Heading.EMAIL]
        or _with_addresses(columns, under[Heading.PERHAPS_EMAIL])
        or _with_addresses(columns, under[Heading.PLAYER] + under[Heading.NAME])
        or _with_addresses(columns, unlabelled)
    )
    if not addresses and not any(heading_of(c.text) in IDENTIFYING for c in header.cells.values()):
        raise BadRoster(str(_NO_HEADING) % {"row": header.number})
    layout = (names, addresses, under[Heading.SEED])
    for rivals, problem in zip(layout, _TWO_HEADINGS, strict=True):
        if clash := _first_clash(columns, rivals):
            number, *pair = clash
            one, other = (quoted(header.at(column).text) for column in pair)
            values = {"row": header.number, "one": one, "other": other, "differing": number}
            raise BadRoster(str(problem) % values)
    return Layout(*map(Preferred, layout))


def by_content(rows: Sequence[Row], known: Known) -> Layout:
    columns = by_column(rows)
    addresses = _with_addresses(columns, list(columns))
    names = _likeliest_names(columns, known, beside_addresses=bool(addresses))
    # A numbering stands in front of the players, and seeds behind them.
    first = min(names + addresses)
    seeds = [c for c in columns if c > first and c not in names and _is_seeding(columns[c])]
    _refuse_clash(columns, seeds, _TWO_SEEDS)
    # A column of addresses may be a mixed list, with usernames among them.
    return Layout(Preferred(names + addresses), Preferred(addresses), Preferred(seeds))


def _headed_names(
    under: Mapping[Heading | None, list[int]], columns: _Columns, known: Known
) -> list[int]:
    def found(column: int) -> list[bool]:
        return [cell.name in known.names for cell in columns[column].values()]

    if under[Heading.USERNAME]:
        # Beside a Username column, Player usually holds real names. If it doesn't, it is a rival.
        return under[Heading.USERNAME] + [c for c in under[Heading.PLAYER] if all(found(c))]
    # "Member" may hold only yes and no.
    kinds = [under[Heading.PLAYER], under[Heading.NAME]]
    return max(kinds, key=lambda kind: (any(any(found(column)) for column in kind), bool(kind)))


def _likeliest_names(columns: _Columns, known: Known, beside_addresses: bool) -> list[int]:
    players = {
        column: {number: cell for number, cell in cells.items() if cell.name in known.names}
        for column, cells in columns.items()
    }
    wordy = [
        column
        for column, cells in columns.items()
        if not all(cell.is_number or cell.address for cell in cells.values())
    ]
    is_wordy = set(wordy)
    # A column of surnames or towns matches a few usernames by chance.
    rivals = [
        column
        for column, cells in columns.items()
        if players[column]
        and 2 * len(players[column]) >= sum(not cell.address for cell in cells.values())
        and (column in is_wordy or not _is_numbering(cells))
    ]
    if not rivals and beside_addresses:
        return wordy[:1]
    best = max(rivals or wordy or columns, key=lambda column: len(players[column]))
    _refuse_clash(players, rivals, _TWO_USERNAMES)
    return [best]


def _is_numbering(cells: Mapping[int, Cell]) -> bool:
    """Ranks and seeds are small, which tells them from usernames that are all digits."""
    return all((cell.whole_number or 0) <= len(cells) for cell in cells.values())


def _is_seeding(cells: Mapping[int, Cell]) -> bool:
    numbers = {cell.whole_number for cell in cells.values()}
    return len(cells) > 1 and numbers == set(range(1, len(cells) + 1))


def _with_addresses(columns: _Columns, among: Sequence[int]) -> list[int]:
    return [column for column in among if any(cell.address for cell in columns[column].values())]


def _refuse_clash(columns: _Columns, rivals: Sequence[int], problem: Phrase) -> None:
    if clash := _first_clash(columns, rivals):
        number, *pair = clash
        one, other = (quoted(columns[column][number].text) for column in pair)
        raise BadRoster(str(problem) % {"row": number, "one": one, "other": other})


def _first_clash(columns: _Columns, rivals: Sequence[int]) -> tuple[int, int, int] | None:
    """A row number, and two of the columns that say different things there."""
    seen: dict[int, tuple[int, str]] = {}
    for column in rivals:
        for number, cell in columns[column].items():
            value = cell.address or cell.name or cell.text
            first_column, first_value = seen.setdefault(number, (column, value))
            if value != first_value:
                return number, first_column, column
    return None
