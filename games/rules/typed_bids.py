"""Turns what a player typed into the words that matter: sizes, ranks, suits and keys.

Every word is either known filler or handed on, so that no reader can overlook one.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from games.rules import vocabulary
from games.rules.cards import SUIT_NAMES, SUIT_SYMBOLS
from games.rules.errors import IllegalMove
from games.rules.language import gettext as _
from games.rules.language import ngettext
from games.rules.phrasing import quoted
from games.rules.vocabulary import NUMBERS, PLURALS, SINGULARS, Rewrites

LONGEST_TEXT = 100

SUIT_WORDS = {
    spelling: suit
    for suit, name in SUIT_NAMES.items()
    for spelling in (name, name.removesuffix("s"), suit.lower(), SUIT_SYMBOLS[suit])
}
_CORNER = "(?:10|[2-9tjqka])"
_SUITED = f"({_CORNER})([cdhs])"
# Cards written together stay together. Anything else splits into numbers, words and signs.
_PART = re.compile(rf"(?:{_CORNER}[♣♦♥♠])|(?:[0-9tjqka][cdhs]?)+\b|[0-9]+|[^\W\d_]+|\S")
# Not translated: signs, and what they are read as.
_SIGNS = str.maketrans(
    dict(zip("♧♢♡♤❤×*\N{EN DASH}\N{EM DASH}", "♣♦♥♠♥xx--", strict=True))
    | {"&": " plus ", "+": " plus ", "@": " at ", "'": "", "’": "", "`": ""}
)


class Word(NamedTuple):
    """A "three" has a size and a rank, "threes" only a rank, and "trips" a size and a key."""

    key: str = ""
    size: int | None = None
    rank: str | None = None
    suit: str | None = None
    is_plural: bool = False

    @property
    def is_card(self) -> bool:
        return bool(self.rank) and not self.is_plural


class Heard(NamedTuple):
    words: list[Word]
    # False if it took a guess, such as that "for" means four.
    is_sure: bool

    @property
    def is_call(self) -> bool:
        return Word("call") in self.words


class Group(NamedTuple):
    """So many of a rank. The size is None where the text leaves it open, as "kings" does."""

    size: int | None
    rank: str


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise IllegalMove(
            ngettext(
                "Type your move in at most %(count)d character.",
                "Type your move in at most %(count)d characters.",
                LONGEST_TEXT,
            )
            % {"count": LONGEST_TEXT}
        )


def folded(text: str) -> str:
    """Without regard to case, punctuation or spacing."""
    chars = unicodedata.normalize("NFKC", text).casefold()
    return " ".join("".join(" " if _is_punctuation(char) else char for char in chars).split())


def hear(text: str, jargon: Rewrites, example: str) -> Heard:
    """Raises IllegalMove at an unknown word or a second move. `example` is a move to suggest."""
    said = _rewritten(_parts(text), vocabulary.SAYINGS)
    meant = _rewritten(said, vocabulary.DOUBTS)
    parts = _rewritten(_rewritten(meant, jargon), vocabulary.KEYS)
    words: list[Word] = []
    for part in parts:
        if (found := _words_in(part)) is None:
            raise _not_understood(part, text, example)
        words += found
    words = _without_articles(words)
    kept = [word for word in words if word.key not in ("chatter", "bidding")]
    ranks = [at for at, word in enumerate(words) if word.rank]
    between = words[ranks[0] : ranks[-1]] if ranks else []
    calls_and_bids = Word("call") in kept and (
        "raise" in parts or any(word.key not in ("call", "and") for word in kept)
    )
    if calls_and_bids or Word("bidding") in between:
        raise IllegalMove(_("That sounds like two moves. Say one move at a time."))
    is_sure = meant == said and Word("chatter") not in between and not _may_name_two_bids(words)
    return Heard(trimmed(kept), is_sure)


def _may_name_two_bids(words: Sequence[Word]) -> bool:
    """As in "raise from 9 to king", which need not be a straight unless it says so."""
    keys = [word.key or ("rank" if word.rank else "") for word in words]
    is_range = any(keys[at : at + 3] == ["rank", "to", "rank"] for at in range(len(keys)))
    return is_range and "bidding" in keys and not any(key.startswith("straight") for key in keys)


def trimmed(words: Sequence[Word]) -> list[Word]:
    """Without an "and" at either end."""
    others = [at for at, word in enumerate(words) if word.key != "and"]
    return list(words[others[0] : others[-1] + 1]) if others else []


def groups(words: Sequence[Word], largest: int) -> list[Group]:
    """Every way to read all of these words as cards of one rank. "3 3" has two."""
    cards = [word for word in words if word.key != "and"]
    if all(word.is_card for word in cards) and len({word.rank for word in cards}) == 1:
        rank, size = str(cards[0].rank), cards[0].size
        may_count = len(words) == 2 and size and size <= largest
        return [Group(len(cards), rank), *([Group(size, rank)] if may_count else [])]
    match words:
        case [Word(rank=str(rank))]:
            return [Group(None, rank)]
        case [Word(size=int(size)), Word(rank=str(rank))]:
            return [Group(size, rank)]
        case [Word(rank=str(rank), is_plural=True), Word(size=int(size))]:
            return [Group(size, rank)]
        # "Three pair" is no pair of threes.
        case [Word(rank=str(rank), size=own), Word("high" | "times" as key, int(size))]:
            return [] if key == "times" and own in (2, 3) else [Group(size, rank)]
    return []


def _parts(text: str) -> list[str]:
    """Lower-case words, numbers and signs, without the punctuation that says nothing."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    # Not translated: the marks with which phones say how to draw a symbol.
    text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    text = re.sub(r"([♣♦♥♠])\1+", lambda suits: f" {len(suits[0])} {suits[1]}", text)
    text = re.sub(r"(?<=[0-9])x|x(?=[0-9])", " x ", text)
    text = re.sub(r"(?<=\w)\.\.+(?=\w)", "-", text)
    # Not translated: a new sentence may be a second thought, as if it began with "well".
    text = re.sub(r"(?:[?!;]|(?<=\w\w)\.+ )(?=.*\w)", " well ", text)
    # A hyphen says something only between two ranks.
    line = " ".join(part for part in _PART.findall(text) if not _is_noise(part))
    dash = rf"(?<!- )\b({vocabulary.RANK}) - (?!\1\b)({vocabulary.RANK})\b(?! -)"
    return re.sub(dash, r"\1 DASH \2", line).replace("-", " ").split()


def _is_noise(part: str) -> bool:
    if len(part) > 1 or part in "-/:":
        return False
    return _is_punctuation(part) or "FACE" in unicodedata.name(part, "")


def _is_punctuation(char: str) -> bool:
    return unicodedata.category(char).startswith("P")


def _rewritten(parts: Sequence[str], rewrites: Rewrites) -> list[str]:
    for pattern, replacement in rewrites.items():
        parts = re.sub(rf"(?<!\S)(?:{pattern})(?= )", replacement, " ".join(parts) + " ").split()
    return list(parts)


def _words_in(part: str) -> list[Word] | None:
    """None if it is unknown."""
    if key := re.fullmatch(r"([A-Z-]+)(?::(\w+))?", part):
        return [Word(key[1].lower(), NUMBERS.get(key[2]))]
    if part in vocabulary.GLUE:
        return []
    if part in vocabulary.CHATTER or part in vocabulary.BIDDING:
        return [Word("chatter" if part in vocabulary.CHATTER else "bidding")]
    if part in ("a", "an"):
        return [Word(part)]
    if part in NUMBERS or part in SINGULARS:
        return [Word(size=NUMBERS.get(part), rank=SINGULARS.get(part))]
    if part in PLURALS:
        # "7s" may yet turn out to be the seven of spades.
        suit = "S" if re.fullmatch(_SUITED, part) else None
        return [Word(rank=PLURALS[part], suit=suit, is_plural=True)]
    if part in SUIT_WORDS:
        return [Word("suit", suit=SUIT_WORDS[part])]
    if part[:-1] in SINGULARS and part[-1] in SUIT_SYMBOLS.values():
        return [Word(rank=SINGULARS[part[:-1]], suit=SUIT_WORDS[part[-1]])]
    return _shorthand(part)


def _shorthand(part: str) -> list[Word] | None:
    """As in "3k", "KK77" or "7h7c"."""
    counted = re.fullmatch(f"([1-8])({_CORNER})(s?)", part)
    if counted and (counted[1] != counted[2] or counted[3]):
        size, corner = counted[1], counted[2]
        is_plural = bool(counted[3]) and size != corner
        return [
            Word(size=int(size), rank=SINGULARS.get(size)),
            Word(size=NUMBERS.get(corner), rank=SINGULARS[corner], is_plural=is_plural),
        ]
    if re.fullmatch(f"{_CORNER}+", part):
        return [Word(rank=SINGULARS[corner]) for corner in re.findall(_CORNER, part)]
    if re.fullmatch(f"(?:{_SUITED})+", part):
        cards = re.findall(_SUITED, part)
        return [Word(rank=SINGULARS[corner], suit=SUIT_WORDS[suit]) for corner, suit in cards]
    return None


def _without_articles(words: Sequence[Word]) -> list[Word]:
    """Decides whether each "a" is an ace, a count of one, or nothing."""
    kept: list[Word] = []
    for at, word in enumerate(words):
        before = kept[-1] if kept else Word()
        after = [later for later in words[at + 1 :] if later.key not in ("chatter", "bidding")]
        if word.key == "a" and _is_ace(before, after):
            kept.append(Word(rank="A"))
        elif word.key not in ("a", "an"):
            kept.append(word)
        elif len(after) == 1 and after[0].is_card and before.key in ("", "chatter", "bidding"):
            kept.append(Word("times", 1))
    return kept


def _is_ace(before: Word, after: Sequence[Word]) -> bool:
    if not after or after[0].key in ("a", "and", "to", "dash", "down", "over", "high", "low"):
        return True
    if before.is_card or before.key == "times":
        return True
    if len(after) > 1 and after[0].is_card and (after[1].is_card or after[1].key == "a"):
        # An ace cannot come next to the 5 of "a 5 6 7 8 9 straight".
        return after[0].rank in ("K", "2") or not after[-1].key.startswith("straight")
    return after[0].is_card and before.key in ("two-pair", "full-house")


def _not_understood(part: str, text: str, example: str) -> IllegalMove:
    if part in ("pass", "fold", "check"):
        return IllegalMove(_("There is no passing or folding in this game."))
    # As it was typed, with its capitals and its apostrophe.
    typed = (word for word in re.findall(r"[\w'’]+", text) if _parts(word) == [part])
    return IllegalMove(
        _("%(typed)s was not understood. Try something like %(example)s.")
        % {"typed": quoted(next(typed, part)), "example": quoted(example)}
    )
