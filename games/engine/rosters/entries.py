"""Says whom each row names, or why it names nobody."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.rosters.columns import Role
from games.engine.rosters.known import Known
from games.engine.rosters.limits import LONGEST_ADDRESS, MOST_ROWS
from games.engine.rosters.rows import Cell, Row
from games.rules.language import gettext as _
from games.rules.language import ngettext
from games.rules.phrasing import in_thousands, quoted


@dataclass(frozen=True)
class RosterEntry:
    """`player` is None for an unknown address, which is to be invited."""

    row: int
    player: int | None
    address: str
    seed: int | None


class Verdict(StrEnum):
    LISTED = "listed"
    REPEATED = "repeated"
    UNTICKED = "unticked"
    # A header, a title, a total or a spare row.
    ASIDE = "aside"
    BAD = "bad"


@dataclass(frozen=True)
class Line:
    """A row, or one item of a typed list. Only a listed one has an entry, and only it no reason."""

    row: Row
    verdict: Verdict
    # A whole sentence, which in English starts with a small letter.
    reason: str = ""
    entry: RosterEntry | None = None


class _RowProblem(Exception):
    """Says what is wrong, but not where."""


def line_of(row: Row, roles: Mapping[int, Role], known: Known) -> Line:
    cells: dict[Role | None, list[Cell]] = {role: [] for role in (*Role, None)}
    for column, cell in row.cells.items():
        cells[roles.get(column)].append(cell)
    # A form's spare rows have only their numbers and unticked boxes.
    others = cells[None] + cells[Role.SEED]
    if len(others) == len(row.cells) and all(c.is_number or c.name == "false" for c in others):
        return Line(row, Verdict.ASIDE, _("the row names nobody."))
    try:
        entry = RosterEntry(row.number, *_who(cells, known), _seed(cells[Role.SEED]))
    except _RowProblem as problem:
        return Line(row, Verdict.BAD, str(problem))
    return Line(row, Verdict.LISTED, entry=entry)


def _who(cells: Mapping[Role | None, list[Cell]], known: Known) -> tuple[int | None, str]:
    given = cells[Role.ADDRESS] + cells[Role.USERNAME] + cells[Role.NAME]
    address = next((cell.address for cell in given if cell.address), "")
    names = [c for c in cells[Role.USERNAME] if not (c.address or (address and c.is_filler))]
    if not address and not names and not any(c.resembles_address for c in given):
        names = cells[Role.NAME]
    players = {known.names[cell.name]: cell.text for cell in names if cell.name in known.names}
    if address in known.addresses:
        players.setdefault(known.addresses[address], address)
    if len(players) > 1:
        one, other, *_more = map(quoted, players.values())
        problem = _("%(one)s and %(other)s belong to different players.")
        raise _RowProblem(problem % {"one": one, "other": other})
    if not players and not address:
        raise _RowProblem(_why_nobody(names, cells, known))
    return next(iter(players), None), address


def _why_nobody(names: list[Cell], cells: Mapping[Role | None, list[Cell]], known: Known) -> str:
    garbled = [cell for some in cells.values() for cell in some if cell.resembles_address]
    typed = [cell for cell in garbled if not cell.address] + names + cells[Role.ADDRESS]
    if not typed:
        if cell := next(
            (c for c in cells[None] if known.is_somebody(c) and c.is_proper_name), None
        ):
            why = _("%(typed)s may be a real name, and the row has no username or address.")
            return why % {"typed": quoted(cell.text)}
        return _("there is no username and no address.")
    culprit = typed[0]
    if culprit.text.startswith("="):
        why = _("the formula %(typed)s has no saved result. Type the value in its place.")
    elif culprit.resembles_address or not names:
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


def _seed(cells: Sequence[Cell]) -> int | None:
    cell = next((cell for cell in cells if not cell.is_filler), None)
    if cell and not 1 <= (cell.whole_number or 0) <= MOST_ROWS:
        raise _RowProblem(
            _("the seed %(typed)s is not a whole number from 1 to %(most)s.")
            % {"typed": quoted(cell.text), "most": in_thousands(MOST_ROWS)}
        )
    return cell.whole_number if cell else None


def once_each(lines: Sequence[Line], unticked: Collection[int]) -> list[Line]:
    """Keeps a player's first line and first seed. `unticked` are positions in `lines`."""
    settled = list(lines)
    entries = {at: line.entry for at, line in enumerate(lines) if line.entry}
    for at in entries.keys() & unticked:
        settled[at] = Line(lines[at].row, Verdict.UNTICKED, _("you unticked it."))
        del entries[at]
    # An unknown address needs no invitation if another row says whose it is.
    owners = {each.address: each.player for each in entries.values() if each.player is not None}
    firsts: dict[int | str, int] = {}
    for at, entry in entries.items():
        player = owners.get(entry.address) if entry.player is None else entry.player
        first = firsts.setdefault(entry.address if player is None else player, at)
        kept = entries[first]
        entries[first] = replace(kept, player=player, seed=kept.seed or entry.seed)
        if first != at:
            why = _("the same player as in row %(row)d.")
            if entry.address and entry.address == kept.address:
                why = _(
                    "row %(row)d has the same address. If this is a second person, "
                    "they are left out, and need an address of their own."
                )
            settled[at] = Line(lines[at].row, Verdict.REPEATED, why % {"row": kept.row})
    seeded: dict[int, int] = {}
    for at in firsts.values():
        entry = entries[at]
        settled[at] = replace(lines[at], entry=entry)
        if entry.seed and (holder := seeded.setdefault(entry.seed, at)) != at:
            why = _("seed %(seed)d is already given in row %(row)d.")
            why %= {"seed": entry.seed, "row": entries[holder].row}
            settled[at] = Line(lines[at].row, Verdict.BAD, why)
    return settled
