"""Says whom each row names, or what is wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.rosters.cells import BLANK, Cell
from games.rosters.columns import Layout
from games.rosters.errors import BadRoster
from games.rosters.known import Known
from games.rosters.limits import LONGEST_ADDRESS, MOST_ROWS
from games.rosters.rows import Row
from games.rules.english import listed, quoted

_NO_SEED = ("", "-", "\u2013", "\u2014", "n/a", "na", "none", "unseeded")


@dataclass(frozen=True)
class Line:
    """`player` is None for an unknown address, which is to be invited."""

    row: int
    player: int | None
    address: str
    seed: int | None


class _BadRow(Exception):
    pass


def lines_of(rows: Sequence[Row], layout: Layout, known: Known) -> list[Line]:
    lines, problems = [], []
    for row in rows:
        try:
            if not _is_unused(row, layout):
                lines.append(_line(row, layout, known))
        except _BadRow as problem:
            problems.append((row.number, str(problem)))
    lines = _once_each(lines)
    seeded: dict[int, Line] = {}
    for line in lines:
        if line.seed and (first := seeded.setdefault(line.seed, line)) is not line:
            problems.append((line.row, f"seed {line.seed} is already given in row {first.row}."))
    if problems:
        problems.sort(key=lambda problem: problem[0])
        raise BadRoster(*(f"Row {number}: {cause}" for number, cause in problems))
    return lines


def _is_unused(row: Row, layout: Layout) -> bool:
    """A form's spare rows have only their numbers and unticked boxes."""
    if layout.names.cells_in(row) or layout.addresses.cells_in(row):
        return False
    return all(cell.is_number or cell.name == "false" for cell in row.cells.values())


def _line(row: Row, layout: Layout, known: Known) -> Line:
    names = layout.names.cells_in(row)
    cells = names + layout.addresses.cells_in(row)
    addresses = list(dict.fromkeys(cell.address for cell in cells if cell.address))
    if len(addresses) > 1:
        raise _BadRow(
            f"the columns are ambiguous. Both {listed([quoted(a) for a in addresses[:2]])} could "
            "be the address. Head one column Email, or put one player on each line."
        )
    address = addresses[0] if addresses else ""
    name = next((cell for cell in names if not cell.address), BLANK)
    named, addressed = known.names.get(name.name), known.addresses.get(address)
    if named is not None and addressed not in (None, named):
        raise _BadRow(f"{quoted(name.text)} and {quoted(address)} belong to different players.")
    if named is None and not address:
        raise _BadRow(_why_nobody(name, cells))
    return Line(row.number, addressed if named is None else named, address, _seed(row, layout))


def _why_nobody(name: Cell, cells: Sequence[Cell]) -> str:
    if not cells:
        return "there is no username and no address."
    culprit = next((cell for cell in cells if cell.resembles_address), cells[-1])
    shown = quoted(culprit.text)
    if culprit.text.startswith("="):
        return f"the formula {shown} has no saved result. Type the value in its place."
    if culprit.resembles_address or culprit is not name:
        if len(culprit.text) > LONGEST_ADDRESS:
            return f"{shown} is too long: an address has at most {LONGEST_ADDRESS} characters."
        accents = "" if culprit.text.isascii() else " An address has only ASCII characters."
        return f"{shown} is not an email address.{accents}"
    unknown = f"nobody has the username {shown}, and there is no address to invite."
    if culprit.is_number:
        return f"{unknown} If the spreadsheet made a number of it, format the column as text."
    return unknown


def _seed(row: Row, layout: Layout) -> int | None:
    cell = next(iter(layout.seeds.cells_in(row)), BLANK)
    if cell.text.lower() in _NO_SEED:
        return None
    if not 1 <= (cell.whole_number or 0) <= MOST_ROWS:
        raise _BadRow(
            f"the seed {quoted(cell.text)} is not a whole number from 1 to {MOST_ROWS:,}."
        )
    return cell.whole_number


def _once_each(lines: Sequence[Line]) -> list[Line]:
    """Keeps a player's first row and first seed."""
    # An unknown address needs no invitation if another row says whose it is.
    owners = {line.address: line.player for line in lines if line.player is not None}
    kept: dict[int | str, Line] = {}
    for line in lines:
        player = owners.get(line.address) if line.player is None else line.player
        key = line.address if player is None else player
        first = kept.get(key, line)
        kept[key] = replace(first, player=player, seed=first.seed or line.seed)
    return list(kept.values())
