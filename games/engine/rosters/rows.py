"""A roster's cells and rows, whichever kind of file they came from."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engine.rosters.errors import too_many_rows
from games.engine.rosters.headings import Hint, hint_of
from games.engine.rosters.limits import LONGEST_ADDRESS, MOST_ROWS, MOST_TOP_ROWS
from games.rules.phrasing import one_line

# Soft hyphens, zero-width spaces and direction marks come along with text copied from a page.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BULLET = re.compile(r"\A(?:\d{1,4}(?:\. |\) ?|: | - )|[-*+>\u2013\u2014] |[•◦▪·●\uf0b7] ?)")
# The ways to keep a value as text in a spreadsheet, quotes that were typed, and a chat's Markdown.
_WRAPPED = re.compile(r"""=?"(.*)"|'(.*?)'?|“(.*)”|`(.*)`|\*\*(.*)\*\*""")
_MAILBOX = re.compile(r"[^<>]*<([^<>]*)>")
# As in "Ada Lovelace (ada@…)", "Ada Lovelace (@ada)" and "Ada Lovelace - ada@…".
_AFTER_NAME = re.compile(r"[^@]+ (?:\(([^ ()]*@[^ ()]+)\)|[-\u2013\u2014] (\S*@\S+))")
_MAILTO = re.compile(r"mailto:([^?]*).*")
# No "?", with which an address could pass for an encoded word in a mail header.
_ATOM = r"[a-z0-9!#$%&'*+/=^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?=[a-z].){_LABEL}")
_NUMBER = re.compile(r"[-+#]?[$€£¥]?\d[\d.,]*(?:e[-+]?\d+| ?[$€£¥])?\)?", re.IGNORECASE)
# Not with three decimals, since 1.000 may be a thousand.
_SMALL_NUMBER = re.compile(
    r"['#+]?(\d{1,9}(?:[.,](?!\d{3}\Z)\d{0,9})?(?:e\+?0?\d)?)(?:st|nd|rd|th)?", re.IGNORECASE
)
_FILLERS = {
    *"-\u2013\u2014?",
    *["n/a", "na", "none", "unseeded", "anonymous", "yes", "no", "true", "false"],
}
_PREFIXES = (
    "(?i:to|cc|bcc): ",
    # A team's "ZZ | ada", "Team Hull | Ada" or "Hull | ada".
    r"(?:[A-Z0-9]{1,6}|[A-Z]\w{0,20}(?: \w{1,20}){1,3}) ?\| ?|[A-Z]\w{0,20} \| (?=[a-z])",
    # "Ada Lovelace ada@…".
    r"(?:[A-Z][^\s@:]{0,40} ){2,3}(?=\w[^\s@]*@\S+\Z)",
    # A link to a profile.
    r"https?://[^\s/]+/players/",
)
# Those, Discord's "ada#1234" and a contact's "first ::: second".
_TRIMMINGS = re.compile(rf"\A(?:{'|'.join(_PREFIXES)})|(?<=\w)#\d{{1,4}}\Z| ::: .*")


class Cell(NamedTuple):
    """`name` is the text as it would be looked up, if it is a single word and no address."""

    text: str
    name: str
    address: str

    @property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))

    @property
    def whole_number(self) -> int | None:
        match = _SMALL_NUMBER.fullmatch(self.text)
        if match and (number := float(match[1].replace(",", "."))).is_integer():
            return int(number)
        return None

    @property
    def is_filler(self) -> bool:
        """What people and forms put where they have nothing to say."""
        return self.text.lower() in _FILLERS

    @property
    def is_proper_name(self) -> bool:
        return self.text.istitle() and self.name.replace("-", "").isalpha() and "@" not in self.text

    @property
    def resembles_address(self) -> bool:
        return bool(self.address) or "@" in self.text[1:]


BLANK = Cell("", "", "")


def cell_of(value: str) -> Cell:
    text = one_line(_INVISIBLE.sub("", value))
    bare = _TRIMMINGS.sub("", _BULLET.sub("", text)).lower().rstrip(",; ")
    if wrapped := _WRAPPED.fullmatch(bare):
        bare = "".join(wrapped.groups("")).strip()
    if after := _AFTER_NAME.fullmatch(bare):
        bare = after[1] or after[2]
    if address := _address_in(bare.removesuffix(".")):
        return Cell(text, "", address)
    name = bare.removeprefix("@")
    return Cell(text, "" if " " in name or "@" in name else name, "")


def _address_in(text: str) -> str:
    if mailbox := _MAILBOX.fullmatch(text):
        # A second address must not pass for the first one's display name.
        if text.count("@") > text.count(mailbox[1]):
            return ""
        text = mailbox[1].strip()
    if link := _MAILTO.fullmatch(text):
        text = link[1]
    return text if len(text) <= LONGEST_ADDRESS and _ADDRESS.fullmatch(text) else ""


class Row(NamedTuple):
    """`cells` has the filled ones, by column from 1. `width` is a text line's count of all."""

    number: int
    cells: Mapping[int, Cell]
    width: int

    @property
    def first(self) -> Cell:
        return next(iter(self.cells.values()))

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


class Column(NamedTuple):
    """`cells` go by the position of their rows, since a typed list's items share a row's number."""

    number: int
    heading: str
    hint: Hint | None
    cells: Mapping[int, Cell]

    @property
    def addresses(self) -> dict[int, str]:
        return {row: cell.address for row, cell in self.cells.items() if cell.address}


def columns_of(header: Row | None, rows: Iterable[Row]) -> list[Column]:
    columns: dict[int, dict[int, Cell]] = {}
    for position, row in enumerate(rows):
        for at, cell in row.cells.items():
            columns.setdefault(at, {})[position] = cell
    headings = {at: header.at(at).text if header else "" for at in sorted(columns)}
    return [Column(at, text, hint_of(text), columns[at]) for at, text in headings.items()]
