"""Finds the titles and the header above the rows of players, and says what each heading means."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise

from games.engine.rosters.errors import BadRoster
from games.engine.rosters.known import Known
from games.engine.rosters.limits import MOST_TOP_ROWS
from games.engine.rosters.rows import Row
from games.rules.catalogue import GAMES
from games.rules.language import gettext as _
from games.rules.phrasing import quoted


class Heading(Enum):
    USERNAME = auto()
    PLAYER = auto()
    NAME = auto()
    EMAIL = auto()
    # Such as "Contact" or "Work email": it counts if addresses stand below it.
    PERHAPS_EMAIL = auto()
    SEED = auto()
    OTHER = auto()


IDENTIFYING = (Heading.USERNAME, Heading.PLAYER, Heading.NAME, Heading.EMAIL)

_PERSON = "(?:player|participant|entrant|member|competitor|attendee)s?"
_WHOSE = f"(?:whatis)?(?:your|liars|site|user|{_PERSON})?"
_USERNAME = "(?:username|login(?:name)?|handle|account(?:name)?|screenname|benutzername)s?"
_EMAIL = "e?mails?(?:add?ress(?:e|es)?|addr|id)?"
# Matched against a heading's letters and digits alone. The first match wins.
_PATTERNS = {
    Heading.USERNAME: f"{_WHOSE}{_USERNAME}(?:ore?mail(?:address)?)?|users?|e?mailorusername",
    Heading.PLAYER: f"{_PERSON}(?:names?)?|nick(?:name)?|alias|spieler|joueur|jugador",
    Heading.NAME: "(?:your|full|real|display)?names?(?:ore?mail)?|nom|nombre",
    Heading.EMAIL: f"{_WHOSE}{_EMAIL}|courriel|correo",
    Heading.SEED: "seed(?:s|ing|no|nr|number)?",
    Heading.OTHER: (
        "(?:first|last|given|family|sur|fore)name|first|last|place|rank|position|no|id|points"
        "|score|rating|elo|club|team|country|city|phone|notes?|comments?|paid|timestamp"
        "|.*(?:parent|guardian|emergency|partner|captain|coach|organi[sz]er).*mail.*"
    ),
    Heading.PERHAPS_EMAIL: ".*mail.*|contact(?:info|details)?|address",
}
_HEADING = re.compile("|".join(f"(?P<{kind.name}>{words})" for kind, words in _PATTERNS.items()))
_LONGEST_HEADING = 80


def heading_of(text: str) -> Heading | None:
    # "@player" is how a list names the user of that name.
    if len(text) > _LONGEST_HEADING or "@" in text:
        return None
    match = _HEADING.fullmatch(re.sub(r"\(.*?\)|[\W_]", "", text.lower()))
    return Heading[match.lastgroup] if match and match.lastgroup else None


def count_headings(texts: Iterable[str]) -> int:
    return len({heading_of(text) for text in texts} - {None, Heading.PERHAPS_EMAIL})


_LIST_WORDS = (
    "roster|list|entries|entrants|players|participants|members|sign-? ?ups?|registrations?"
    "|tournament|championships?|results|report|export(?:ed)?|generated|title"
)
# Alone, one of these could well be a mistyped username.
_EVENT_WORDS = "|".join(
    ["cup|open|league|club|season|night|liar['’]?s|spring|summer|autumn|winter", *GAMES]
)
_TITLE_WORD = re.compile(rf"\b(?:{_LIST_WORDS}|{_EVENT_WORDS})\b", re.IGNORECASE)
_TITLE_MARK = re.compile(r":(?: |\Z)|\A# |\A[-=_*]+\Z")
_YEAR_OR_SENTENCE = re.compile(r"\b(?:19|20)\d\d\b|(?: \S+){4}")


def plain_header(rows: Sequence[Row]) -> Row | None:
    """A row with several headings, which is the header whatever usernames exist."""
    header = max(_possible_headers(rows), key=_heading_count, default=None)
    return header if header and _heading_count(header) > 1 else None


def split_top(rows: Sequence[Row], known: Known) -> tuple[Row | None, Sequence[Row]]:
    """The header, if there is one that labels columns, and the rows of players."""
    header = plain_header(rows) or _faint_header(rows, known)
    if header is None:
        return None, _below_titles(rows, known)
    index = rows.index(header)
    below = rows[index + 1 :]
    _refuse_players_above(header, rows[:index], below, known)
    if _heading_count(header) > 1:
        # Lists that were joined repeat their header.
        return header, [row for row in below if row.cells != header.cells]
    # "Players" may just as well be the title of a table or a list.
    labels = len(header.cells) > 1 and all(row.width <= header.width for row in below)
    return header if labels else None, below


def _heading_count(row: Row) -> int:
    return count_headings(cell.text for cell in row.cells.values())


def _possible_headers(rows: Sequence[Row]) -> list[Row]:
    possible = []
    for index, row in enumerate(rows[:MOST_TOP_ROWS]):
        if any(cell.address for cell in row.cells.values()):
            continue
        kinds = {column: heading_of(cell.text) for column, cell in row.cells.items()}
        beneath = rows[index + 1 : index + MOST_TOP_ROWS]
        if (all(kinds.values()) and len(kinds) > 1) or any(
            kind in IDENTIFYING
            or (kind is Heading.PERHAPS_EMAIL and any(each.at(column).address for each in beneath))
            for column, kind in kinds.items()
        ):
            possible.append(row)
    return possible


def _faint_header(rows: Sequence[Row], known: Known) -> Row | None:
    """A header that has only one heading, which could also be somebody's username."""
    found = None
    for row in _possible_headers(rows):
        index = rows.index(row)
        if found and any(map(known.is_anybody_in, rows[rows.index(found) + 1 : index + 1])):
            break
        # A header may number the rounds, whatever usernames are all digits.
        words = [cell for cell in row.cells.values() if not cell.is_number]
        if not any(map(known.is_somebody, words)) or _heads_addresses(row, rows[index + 1 :]):
            # An earlier one was a title, unless players stand between the two.
            if found is None or rows[index - 1] is found or len(row.cells) > len(found.cells):
                found = row
        elif not any(map(known.is_anybody_in, rows[:index])):
            _refuse_heading_or_player(row, known)
    return found


def _heads_addresses(row: Row, below: Sequence[Row]) -> bool:
    kinds = (Heading.EMAIL, Heading.PERHAPS_EMAIL)
    headed = {column for column, cell in row.cells.items() if heading_of(cell.text) in kinds}
    return any(
        cell.address and column in headed for each in below for column, cell in each.cells.items()
    )


def _refuse_heading_or_player(row: Row, known: Known) -> None:
    players = [cell for cell in row.cells.values() if known.is_somebody(cell)]
    has_numbers = any(cell.is_number for cell in row.cells.values())
    if not has_numbers and all(heading_of(cell.text) for cell in players):
        raise BadRoster(
            _(
                "Row %(row)d: %(typed)s could be a heading or the player of that name. "
                "Delete the heading, or write %(name)s."
            )
            % {
                "row": row.number,
                "typed": quoted(players[0].text),
                "name": quoted("@" + players[0].name),
            }
        )


def _refuse_players_above(
    header: Row, above: Sequence[Row], below: Sequence[Row], known: Known
) -> None:
    """Sorting a sheet can move its header down among the players."""
    columns = [c for c, cell in header.cells.items() if heading_of(cell.text) in IDENTIFYING]
    shapes = {frozenset(row.cells) for row in below} | {frozenset(header.cells)}
    problems = [
        _("Row %(row)d: a player stands above the header, which is in row %(header)d.")
        % {"row": row.number, "header": header.number}
        for row in above
        if frozenset(row.cells) in shapes
        and any(known.is_somebody(row.at(column)) for column in columns)
        and not next(iter(row.cells.values())).text.endswith(":")
    ]
    if problems:
        raise BadRoster(*problems)


def _below_titles(rows: Sequence[Row], known: Known) -> Sequence[Row]:
    sample = next(filter(known.is_anybody_in, rows), None)
    for index, row in enumerate(rows[:MOST_TOP_ROWS]):
        if known.is_anybody_in(row) or not _is_title(row, rows[index + 1 :], sample, known):
            return rows[index:]
    return rows


def _is_title(row: Row, below: Sequence[Row], sample: Row | None, known: Known) -> bool:
    """In doubt it is not, so that a mistyped name is refused and never dropped."""
    first, *others = row.cells.values()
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
    if any(sign.search(first.text) for sign in (_TITLE_WORD, _TITLE_MARK, _YEAR_OR_SENTENCE)):
        return True
    # What is left looks like a real name, unless the layout sets it apart.
    gaps = [lower.number > upper.number + 1 for upper, lower in pairwise([row, *below])]
    return not others and ((gaps[0] and not any(gaps[1:])) or all(len(r.cells) > 1 for r in below))
