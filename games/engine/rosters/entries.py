"""Says whom each row names, or what is wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.engine.rosters.columns import Layout
from games.engine.rosters.errors import BadRoster
from games.engine.rosters.known import Known
from games.engine.rosters.limits import LONGEST_ADDRESS, MOST_ROWS
from games.engine.rosters.rows import BLANK, Cell, Row
from games.rules.language import gettext as _
from games.rules.language import ngettext
from games.rules.phrasing import in_thousands, quoted

_NO_SEED = ("", "-", "\u2013", "\u2014", "n/a", "na", "none", "unseeded")


@dataclass(frozen=True)
class RosterEntry:
    """`player` is None for an unknown address, which is to be invited."""

    row: int
    player: int | None
    address: str
    seed: int | None


class BadRows(BadRoster):
    """The other rows are sound, and an organiser may choose to go on with those."""

    def __init__(self, problems: Sequence[str], sound_entries: list[RosterEntry]) -> None:
        super().__init__(*problems)
        self.sound_entries = sound_entries


class _RowProblem(Exception):
    """Says what is wrong, but not where."""


def entries_of(rows: Sequence[Row], layout: Layout, known: Known) -> list[RosterEntry]:
    entries, problems = [], []
    for row in rows:
        try:
            if not _is_unused(row, layout):
                entries.append(_entry(row, layout, known))
        except _RowProblem as problem:
            problems.append((row.number, str(problem)))
    entries = _once_each(entries)
    seeded: dict[int, RosterEntry] = {}
    for entry in entries:
        if entry.seed and (first := seeded.setdefault(entry.seed, entry)) is not entry:
            taken = _("seed %(seed)d is already given in row %(row)d.")
            problems.append((entry.row, taken % {"seed": entry.seed, "row": first.row}))
    if problems:
        bad_rows = {number for number, cause in problems}
        problems.sort(key=lambda problem: problem[0])
        # Translators: The problem is a whole sentence, which in English starts with a small letter.
        in_row = _("Row %(row)d: %(problem)s")
        raise BadRows(
            [in_row % {"row": number, "problem": cause} for number, cause in problems],
            [entry for entry in entries if entry.row not in bad_rows],
        )
    return entries


def _is_unused(row: Row, layout: Layout) -> bool:
    """A form's spare rows have only their numbers and unticked boxes."""
    if layout.names.cells_in(row) or layout.addresses.cells_in(row):
        return False
    return all(cell.is_number or cell.name == "false" for cell in row.cells.values())


def _entry(row: Row, layout: Layout, known: Known) -> RosterEntry:
    names = layout.names.cells_in(row)
    cells = names + layout.addresses.cells_in(row)
    addresses = list(dict.fromkeys(cell.address for cell in cells if cell.address))
    if len(addresses) > 1:
        raise _RowProblem(
            _(
                # Translators: The heading Email stays in English.
                "the columns are ambiguous. Both %(one)s and %(other)s could be the address. "
                "Head one column Email, or put one player on each line."
            )
            % {"one": quoted(addresses[0]), "other": quoted(addresses[1])}
        )
    address = addresses[0] if addresses else ""
    name = next((cell for cell in names if not cell.address), BLANK)
    named, addressed = known.names.get(name.name), known.addresses.get(address)
    if named is not None and addressed not in (None, named):
        raise _RowProblem(
            _("%(name)s and %(address)s belong to different players.")
            % {"name": quoted(name.text), "address": quoted(address)}
        )
    if named is None and not address:
        raise _RowProblem(_why_nobody(name, cells))
    return RosterEntry(
        row.number, addressed if named is None else named, address, _seed(row, layout)
    )


def _why_nobody(name: Cell, cells: Sequence[Cell]) -> str:
    if not cells:
        return _("there is no username and no address.")
    culprit = next((cell for cell in cells if cell.resembles_address), cells[-1])
    if culprit.text.startswith("="):
        why = _("the formula %(typed)s has no saved result. Type the value in its place.")
    elif culprit.resembles_address or culprit is not name:
        why = _why_no_address(culprit.text)
    elif culprit.is_number:
        why = _(
            "nobody has the username %(typed)s, and there is no address to invite. "
            "If the spreadsheet made a number of it, format the column as text."
        )
    else:
        why = _("nobody has the username %(typed)s, and there is no address to invite.")
    return why % {"typed": quoted(culprit.text), "count": LONGEST_ADDRESS}


def _why_no_address(text: str) -> str:
    if len(text) > LONGEST_ADDRESS:
        return ngettext(
            "%(typed)s is too long: an address has at most %(count)d character.",
            "%(typed)s is too long: an address has at most %(count)d characters.",
            LONGEST_ADDRESS,
        )
    if text.isascii():
        return _("%(typed)s is not an email address.")
    return _("%(typed)s is not an email address. An address has only ASCII characters.")


def _seed(row: Row, layout: Layout) -> int | None:
    cell = next(iter(layout.seeds.cells_in(row)), BLANK)
    if cell.text.lower() in _NO_SEED:
        return None
    if not 1 <= (cell.whole_number or 0) <= MOST_ROWS:
        raise _RowProblem(
            _("the seed %(typed)s is not a whole number from 1 to %(most)s.")
            % {"typed": quoted(cell.text), "most": in_thousands(MOST_ROWS)}
        )
    return cell.whole_number


def _once_each(entries: Sequence[RosterEntry]) -> list[RosterEntry]:
    """Keeps a player's first row and first seed."""
    # An unknown address needs no invitation if another row says whose it is.
    owners = {entry.address: entry.player for entry in entries if entry.player is not None}
    kept: dict[int | str, RosterEntry] = {}
    for entry in entries:
        player = owners.get(entry.address) if entry.player is None else entry.player
        key = entry.address if player is None else player
        first = kept.get(key, entry)
        kept[key] = replace(first, player=player, seed=first.seed or entry.seed)
    return list(kept.values())
