"""Tells the rows of players from the header, titles and totals around them."""

import re
from collections.abc import Collection, Sequence
from itertools import islice, pairwise

from games.engine.rosters.headings import Hint, hint_of, hints_of
from games.engine.rosters.known import Known
from games.engine.rosters.limits import MOST_COLUMNS, MOST_TOP_ROWS
from games.engine.rosters.rows import Cell, Row
from games.rules.catalogue import GAMES

_LIST_WORDS = (
    "roster|list|entries|entrants|players|participants|members|sign-? ?ups?|registrations?"
    "|tournament|championships?|results|report|export(?:ed)?|generated|title"
)
# Alone, one of these could well be a mistyped username.
_EVENT_WORDS = "|".join(["cup|open|league|club|season|night|liar['’]?s", *GAMES])
_TITLE_WORD = re.compile(rf"\b(?:{_LIST_WORDS}|{_EVENT_WORDS})\b", re.IGNORECASE)
_TITLE_MARK = re.compile(r":(?: |//|\Z)|\A# |\A[-=_*]+\Z")
# "Ada Lovelace: ada", unlike "Organiser: ada" or "Start time: noon".
_NAME_AND_USERNAME = re.compile(r"[A-Z]\w+ [A-Z]\w+: @?[a-z][\w.-]*")
_YEAR_OR_SENTENCE = re.compile(r"\b(?:19|20)\d\d\b|(?: \S+){4}")
_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?tota(?:l[seit]?|les|al|ux|is)|summe|gesamt(?:summe)?|итого|合計)"
    r"(?:[: ].*)?|(?:sum|count)(?::.*| of .*| \d.*)?|\d+ players",
    re.IGNORECASE,
)
_EMPTY_PLACE = re.compile(r"\d{1,4}[.)]")
_FOOTER = re.compile(r"://|\.(?:com|org|net)\b|\b20\d\d\b")
_LAST_LATIN_LETTER = "\u024f"
_OF_PEOPLE = {Hint.USERNAME, Hint.NAME, Hint.REAL_NAME, Hint.EMAIL}


def header_of(rows: Sequence[Row], known: Known, named: Collection[str] = ()) -> Row | None:
    """`named` are headings, in lower case, that the sender says it has."""
    best, most, is_top = None, (0, 0), True
    for index, row in enumerate(rows[:MOST_TOP_ROWS]):
        cells = row.cells.values()
        if any(cell.text.lower() in named and not known.is_somebody(cell) for cell in cells):
            return row
        below = [
            each for each in rows[index + 1 : index + MOST_TOP_ROWS] if each.cells != row.cells
        ]
        signs = _signs_of_header(row, below, known, is_top)
        if signs and (signs, len(cells)) > most:
            best, most = row, (signs, len(cells))
        is_top = is_top and not known.is_anybody_in(row)
    return best


def _signs_of_header(row: Row, below: Sequence[Row], known: Known, is_top: bool) -> int:
    if any(cell.address for cell in row.cells.values()):
        return 0
    row = row._replace(cells=dict(islice(row.cells.items(), MOST_COLUMNS)))
    cells = row.cells.values()
    # "Member" is no heading if it recurs below.
    hints = hints_of(c.text for at, c in row.cells.items() if all(r.at(at) != c for r in below))
    stands_out = any(
        _stands_out(cell, [each.cells[at] for each in below if at in each.cells], known)
        for at, cell in row.cells.items()
    )
    signs = len(hints) + stands_out
    if players := [cell for cell in cells if known.is_somebody(cell) and not cell.is_number]:
        is_sure = hints & _OF_PEOPLE or all(hint_of(cell.text) for cell in players)
        return signs if signs > 1 and is_sure else 0
    if hints & {*_OF_PEOPLE, Hint.PLAYER}:
        return signs
    # In any language, headings are words that all start alike. "Zoe New, zoey" is a player.
    is_even = len({cell.text[0].islower() for cell in cells}) == 1 < len(cells)
    is_words = not any(cell.is_number for cell in cells)
    return signs if is_top and is_even and is_words and (stands_out or signs > 1) else 0


def _stands_out(cell: Cell, below: Sequence[Cell], known: Known) -> bool:
    """Words above addresses, numbers or dates, or a phrase or another script above usernames."""
    text = cell.text
    if text[0].isdigit() or cell.resembles_address or cell.is_filler:
        return False
    is_phrase = (" " in text and not text.istitle()) or text[0] > _LAST_LATIN_LETTER
    unlike = [
        each
        for each in below
        if each.address or each.text[0].isdigit() or (is_phrase and known.is_somebody(each))
    ]
    return 2 * len(unlike) > len(below)


def asides_in(rows: Sequence[Row], header: Row | None, known: Known) -> set[int]:
    """The numbers of the rows that are plainly not players.

    In doubt a row is a player's, so that a mistyped name is refused and never dropped.
    """
    nobodies = {row.number for row in rows if not known.is_anybody_in(row, by_number=False)}
    asides = {
        row.number
        for row in rows
        if (header and row.cells == header.cells) or (row.number in nobodies and _is_aside(row))
    }
    if header:
        rows = [row for row in rows if row.number > header.number]
    sample = next(filter(known.is_anybody_in, rows), None)
    for index, row in enumerate(rows[:MOST_TOP_ROWS]):
        if known.is_anybody_in(row):
            break
        # Some survey tools write two rows of headings.
        is_heading = all(hint_of(cell.text) for cell in islice(row.cells.values(), MOST_COLUMNS))
        is_title = not (header and len(header.cells) > 1) and _is_title(
            row, rows[index + 1 :], sample, known
        )
        if not (is_heading or is_title):
            break
        asides.add(row.number)
    for row in reversed(rows if sample else []):
        if row.number not in asides and not (row.number in nobodies and _is_footer(row)):
            break
        asides.add(row.number)
    return asides


def _is_title(row: Row, below: Sequence[Row], sample: Row | None, known: Known) -> bool:
    first = row.first
    if not below or any(cell.resembles_address for cell in row.cells.values()):
        return False
    if sample and any(
        known.is_somebody(cell) and row.at(column).name and not row.at(column).is_number
        for column, cell in sample.cells.items()
        if row.at(column) is not first
    ):
        return False
    if first.name:
        return bool(re.fullmatch(_LIST_WORDS, first.name) or _TITLE_MARK.search(first.name))
    if _TITLE_WORD.search(first.text):
        return True
    if _TITLE_MARK.search(first.text):
        return not _NAME_AND_USERNAME.fullmatch(first.text)
    if len(row.cells) > 1 and sample and row.cells.keys() == sample.cells.keys():
        return False
    if _YEAR_OR_SENTENCE.search(first.text):
        return True
    # What is left looks like a real name, unless the layout sets it apart.
    gaps = [lower.number > upper.number + 1 for upper, lower in pairwise([row, *below])]
    is_apart = (gaps[0] and not any(gaps[1:])) or all(len(r.cells) > 1 for r in below)
    return len(row.cells) == 1 and is_apart


def _is_aside(row: Row) -> bool:
    """A total, or a numbered place that nobody took."""
    if len(row.cells) == 1 and _EMPTY_PLACE.fullmatch(row.first.text):
        return True
    words = (cell.text for cell in row.cells.values() if not cell.is_number)
    return bool(_TOTAL.fullmatch(next(words, "")))


def _is_footer(row: Row) -> bool:
    """Such as "Printed on 3 May 2027" or "More at https://…"."""
    text = row.first.text
    return len(row.cells) == 1 and " " in text and "@" not in text and bool(_FOOTER.search(text))
