"""Recognises words that are typed just as the site says them, in whatever language."""

import unicodedata
from collections.abc import Callable, Iterable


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
