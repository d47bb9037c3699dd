"""Reads a roster: a file's bytes in, and what becomes of each of its lines out."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from games.engine.rosters import lists
from games.engine.rosters.columns import Casting, Role, Tie
from games.engine.rosters.entries import Line, Verdict, line_of, once_each
from games.engine.rosters.errors import Ambiguous, BadRoster, RosterTooLarge, too_many_rows
from games.engine.rosters.headings import Hint, hint_of
from games.engine.rosters.known import Directory, look_up
from games.engine.rosters.limits import MOST_BYTES, MOST_ROWS
from games.engine.rosters.rows import Cell, Column, Row, columns_of
from games.engine.rosters.text import text_rows
from games.engine.rosters.titles import asides_in, header_of
from games.engine.rosters.workbook import visible_sheets
from games.rules.language import Phrases, gettext_lazy
from games.rules.language import gettext as _
from games.rules.phrasing import quoted, some_of

_ZIP_SIGNATURES = (b"PK\3\4", b"PK\5\6")
_TIES = Phrases(
    {
        Role.USERNAME: gettext_lazy("Both %(one)s and %(other)s could be the username."),
        Role.ADDRESS: gettext_lazy("Both %(one)s and %(other)s could be the address."),
        Role.SEED: gettext_lazy("Both %(one)s and %(other)s could be the seed."),
    }
)


class Roster:
    """`named` gives roles to columns, each by its heading or its number; "0" is no column."""

    def __init__(
        self,
        data: bytes,
        directory: Directory,
        sheet: str = "",
        named: Mapping[Role, str] | None = None,
    ) -> None:
        if len(data) > MOST_BYTES:
            raise RosterTooLarge(_("A roster is at most %(size)d MB.") % {"size": MOST_BYTES >> 20})
        is_typed, named = not data.startswith(_ZIP_SIGNATURES), named or {}
        sheets = {"": text_rows(data)} if is_typed else visible_sheets(data)
        cells = (cell for rows in sheets.values() for cell in _worth_asking(rows, is_typed))
        self.known = look_up(cells, directory)
        # What the file leaves open. A guess has been made at each.
        self.doubts: list[Ambiguous] = []
        self.sheet_names = [name for name, rows in sheets.items() if rows]
        if not self.sheet_names:
            raise _empty()
        self.sheet = self._chosen_sheet(sheets, sheet)
        headings = {name.strip().lower() for name in named.values() if not name.isdecimal()}
        self._divide(sheets[self.sheet], headings, is_typed)
        chosen = {role: self._column(name) for role, name in named.items()}
        casting = Casting(self.columns, self.known, chosen)
        self.roles = casting.roles
        self.doubts += (_doubt_of(tie, self._players[tie.row]) for tie in casting.ties)

    def lines(self, unticked: Collection[int] = ()) -> list[Line]:
        """One for everything in the sheet, in order. Their number does not depend on the roles."""
        lines = [self._aside(row) for row in self._others]
        lines += (line_of(row, self.roles, self.known) for row in self._players)
        return once_each(sorted(lines, key=lambda line: line.row.number), unticked)

    def sound_lines(self) -> list[Line]:
        """For where nobody sees a preview: any doubt or bad row is refused."""
        if self.doubts:
            raise self.doubts[0]
        lines = self.lines()
        # Translators: The problem is a whole sentence, which in English starts with a small letter.
        in_row = _("Row %(row)d: %(problem)s")
        if bad := [line for line in lines if line.verdict is Verdict.BAD]:
            problems = [in_row % {"row": line.row.number, "problem": line.reason} for line in bad]
            raise BadRoster(*problems)
        if not any(line.entry for line in lines):
            raise _empty()
        return lines

    def _chosen_sheet(self, sheets: Mapping[str, list[Row]], wanted: str) -> str:
        """The one that lists players. The others may hold notes."""
        if wanted:
            if wanted not in self.sheet_names:
                raise BadRoster(_("No sheet called %(name)s has rows.") % {"name": quoted(wanted)})
            return wanted
        rosters = [
            name
            for name, rows in sheets.items()
            if any(self.known.is_anybody_in(row, by_number=False) for row in rows)
        ] or [name for name, rows in sheets.items() if any(map(self.known.is_anybody_in, rows))]
        if len(rosters) > 1:
            names = some_of([quoted(name) for name in rosters])
            problem = _("The sheets %(names)s each list players.") % {"names": names}
            self.doubts.append(Ambiguous(problem, "sheet"))
        return (rosters or self.sheet_names)[0]

    def _divide(self, rows: Sequence[Row], headings: Collection[str], is_typed: bool) -> None:
        header = self.header = header_of(rows, self.known, headings)
        asides = asides_in(rows, header, self.known)
        asides.update(row.number for row in rows if header and row.number < header.number)
        self._others = [row for row in rows if row.number in asides]
        players = [row for row in rows if row.number not in asides]
        if len(players) > MOST_ROWS:
            raise too_many_rows()
        if players and is_typed and not (header and len(header.cells) > 1):
            players = [lists.spread(row, self.known, alone=len(players) == 1) for row in players]
            players = lists.as_list(players, self.known) or players
        # "Players" may just as well be the title of a table.
        if header and len(header.cells) == 1 and not headings:
            header = (
                header if all(row.cells.keys() == header.cells.keys() for row in players) else None
            )
        self._players, self.columns = players, columns_of(header, players)
        if players and not self.header and _may_be_heading(top := players[0]):
            problem = _(
                "Row %(row)d: %(typed)s could be a heading or the player of that name. "
                "Delete the heading, or write %(name)s."
            ) % {"row": top.number, "typed": quoted(top.first.text), "name": f"@{top.first.name}"}
            self.doubts.append(Ambiguous(problem))

    def _column(self, name: str) -> Column | None:
        name, headings = name.strip().lower(), self.header.cells if self.header else {}
        numbers = {str(at): at for at in (0, *headings, *(each.number for each in self.columns))}
        headed = [at for at, cell in headings.items() if cell.text.lower() == name]
        matches = [numbers[name]] if name in numbers else headed
        if len(matches) != 1:
            problem = _("%(name)s is not the heading or the number of one column.")
            raise BadRoster(problem % {"name": quoted(name)})
        return next((column for column in self.columns if column.number == matches[0]), None)

    def _aside(self, row: Row) -> Line:
        header = self.header
        if header and row.cells == header.cells:
            return Line(row, Verdict.ASIDE, _("these are headings."))
        # Sorting a sheet can move its header down among the players.
        if header and row.number < header.number and not row.first.text.endswith(":"):
            is_alike = any(row.cells.keys() == each.cells.keys() for each in self._players)
            if is_alike and line_of(row, self.roles, self.known).entry:
                why = _("a player stands above the header, which is in row %(row)d.")
                return Line(row, Verdict.BAD, why % {"row": header.number})
        return Line(row, Verdict.ASIDE, _("this looks like a title, a note or a total."))


def _worth_asking(rows: Sequence[Row], is_typed: bool) -> Iterator[Cell]:
    for row in rows:
        for cell in row.cells.values():
            yield cell
            if is_typed and (
                len(row.cells) == 1 or row is rows[-1] or lists.is_a_sentence_end(cell)
            ):
                yield from lists.pieces(cell)


def _may_be_heading(row: Row) -> bool:
    hints = (Hint.USERNAME, Hint.PLAYER, Hint.NAME)
    return len(row.cells) == 1 and row.first.text.isalpha() and hint_of(row.first.text) in hints


def _doubt_of(tie: Tie, row: Row) -> Ambiguous:
    label = _("%(typed)s in column %(number)d")
    one, other = (
        label % {"typed": quoted(c.heading or c.cells[tie.row].text), "number": c.number}
        for c in (tie.one, tie.other)
    )
    problem = _("Row %(row)d: the columns are ambiguous. %(choice)s") % {
        "row": row.number,
        "choice": _TIES[tie.role] % {"one": one, "other": other},
    }
    return Ambiguous(problem, f"{tie.role}_column")


def _empty() -> BadRoster:
    return BadRoster(_("This roster is empty: it lists no players."))
