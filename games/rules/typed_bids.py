"""Turns what a player typed into sizes and ranks, or recognises it as the site's own words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from games.rules.cards import RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUIT_SYMBOLS, rank_index
from games.rules.errors import IllegalMove
from games.rules.language import gettext as _
from games.rules.language import ngettext, pgettext
from games.rules.phrasing import quoted

LONGEST_TEXT = 100

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)
_CALLS = {"call", "bullshit", "bull", "shit", "bs", "liar", "lie", "draw", "challenge"}
_FILLERS = {
    *("i", "you", "it", "there", "theres", "is", "are"),
    *("have", "got", "say", "bid", "bet", "raise"),
    *("of", "the", "and", "with", "in", "on", "at", "least", "x", "plus"),
}
_SPELLED_SIZES = {"high": 1, "single": 1, "pair": 2, "trip": 3, "triple": 3, "set": 3, "quad": 4}
_SINGULARS = {
    **{spelling: rank for rank in RANKS for spelling in (rank.lower(), rank_index(rank).lower())},
    **{name: rank for rank, name in RANK_NAMES.items()},
    "deuce": "2",
}
_PLURALS = {f"{spelling}s": rank for spelling, rank in _SINGULARS.items()} | {
    plural: rank for rank, plural in RANK_PLURALS.items()
}
_CARD = r"10|[2-9tjqka]"
# "a" is the ace, except where it reads as an article: "a pair", "a 7 card flush", "a k".
_ARTICLE = re.compile(
    r"(^(?:i )?(?:bid |bet |have |say )?|\band |\bwith )an? "
    r"(?=(?!high|and|over|full (?!house)|thr[ou])[a-z]{3}|\d+ (?:card|high)|(?:10|[2-9tjqk])$)"
)


class Term(NamedTuple):
    """One word. "three" can be a size or a rank; "threes" and "trips" can be only one."""

    size: int | None = None
    rank: str | None = None
    plural: bool = False


class Group(NamedTuple):
    """So many of a rank. The size is None where the text leaves it open, as "kings" does."""

    size: int | None
    rank: str


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise IllegalMove(
            ngettext(
                "A bid takes at most %(count)d character.",
                "A bid takes at most %(count)d characters.",
                LONGEST_TEXT,
            )
            % {"count": LONGEST_TEXT}
        )


def normalised(text: str) -> str:
    """Lower-case words and numbers with single spaces between them."""
    check_length(text)
    text = unicodedata.normalize("NFKC", text).lower().replace("\N{MULTIPLICATION SIGN}", "x")
    for suit, symbol in SUIT_SYMBOLS.items():
        text = text.replace(symbol, f" {SUIT_NAMES[suit]} ")
    text = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text)
    text = re.sub(r"(?<=\d)(x|cards?)", r" \1 ", text)
    text = re.sub(rf"\b({_CARD})?x(?=\d)", r"\1 x ", text)
    text = " ".join(re.findall(r"[^\W_]+", text))
    # Not translated: it reads English.
    return _ARTICLE.sub(r"\1", text.replace("of a kind", "kind"))


def is_call(text: str) -> bool:
    words = set(normalised(text).split()) - _FILLERS
    # Translators: What a player may type to call, with commas between. Include your words for
    # "Bullshit!", "Liar!" and "DRAW!". The English words work anyway.
    said = pgettext("typed", "call, bullshit, liar, draw").split(",")
    return bool(words) and (words <= _CALLS or folded(text) in map(folded, said))


def number(word: str) -> int | None:
    if re.fullmatch(r"1?[0-9]", word):
        return int(word)
    return _NUMBERS.index(word) if word in _NUMBERS[1:] else None


def terms(words: Sequence[str]) -> list[Term]:
    found: list[Term] = []
    for word in words:
        if word == "kind" and found and found[-1].size:
            found[-1] = Term(size=found[-1].size)
        elif word not in _FILLERS:
            found += _terms_in(word)
    return found


def _terms_in(word: str) -> list[Term]:
    if number(word) or word in _SINGULARS:
        return [Term(number(word), _SINGULARS.get(word))]
    if word in _PLURALS:
        return [Term(rank=_PLURALS[word], plural=True)]
    if size := _SPELLED_SIZES.get(word.removesuffix("s")):
        return [Term(size=size)]
    if (short := re.fullmatch(rf"([1-8])({_CARD})s?", word)) and short[1] != short[2]:
        return [Term(size=int(short[1])), Term(rank=_SINGULARS[short[2]])]
    if re.fullmatch(f"(?:{_CARD})+", word):
        return [Term(rank=_SINGULARS[card]) for card in re.findall(_CARD, word)]
    if word in ("pass", "fold", "check"):
        raise IllegalMove(_("There is no passing in this game: you raise, or you call."))
    raise IllegalMove(
        # Translators: An example must be a bid just as you word it, or stay as it is in English.
        _("%(typed)s is not a word for a bid. Try “two kings” or “KK”.") % {"typed": quoted(word)}
    )


def groups(found: Sequence[Term]) -> Iterator[Group]:
    """Every way to read all of these terms as cards of one rank."""
    ranks = {term.rank for term in found}
    if len(ranks) == 1 and (rank := found[0].rank):
        if not any(term.plural for term in found):
            yield Group(len(found), rank)
        elif len(found) == 1:
            yield Group(None, rank)
    if len(found) == 2:
        first, second = found
        if first.size and second.rank:
            yield Group(first.size, second.rank)
        elif first.rank and second.size:
            yield Group(second.size, first.rank)


def folded(text: str) -> str:
    """Without regard to case, punctuation or spacing."""
    chars = unicodedata.normalize("NFKC", text).casefold()
    return " ".join("".join(" " if _is_punctuation(char) else char for char in chars).split())


def phrasebook(codes: Iterable[str], words: Callable[[str], str]) -> dict[str, tuple[str, ...]]:
    """The codes by their folded words. A translation may word several alike."""
    book: dict[str, tuple[str, ...]] = {}
    for code in codes:
        said = folded(words(code))
        book[said] = (*book.get(said, ()), code)
    return book


def _is_punctuation(char: str) -> bool:
    return unicodedata.category(char).startswith("P")
