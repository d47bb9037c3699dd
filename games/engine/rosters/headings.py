"""What the words of a header mean."""

import re
from collections.abc import Iterable
from enum import Enum, auto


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
