"""Reads cards as people type them: "AS KD", "as, 10h", "A♠" or "ace of spades"."""

import re
import unicodedata

from games.rules.cards import (
    RANK_NAMES,
    RANK_PLURALS,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    from_one_deck,
)
from games.rules.english import quoted

_RANKS = {"10": "T"} | {name: rank for rank, name in RANK_NAMES.items()}
_RANKS |= {rank.lower(): rank for rank in RANKS}
_SUITS = {
    spelling: suit
    for (suit, name), outline in zip(SUIT_NAMES.items(), "♧♢♡♤", strict=True)
    for spelling in (name, name.removesuffix("s"), suit.lower(), SUIT_SYMBOLS[suit], outline)
}
# Phones follow a suit's symbol with a variation selector.
_GAP = re.compile(r"(?:[\s,;.+&/\ufe0e\ufe0f-]|and\b)*", re.IGNORECASE)
_CARD = re.compile(
    # "Kings" is a plural, and not the king of spades.
    rf"(?!(?:{'|'.join(RANK_PLURALS.values())})\b)"
    rf"({'|'.join(_RANKS)})\s*(?:of\s+)?({'|'.join(_SUITS)})",
    re.IGNORECASE | re.ASCII,
)


def read_cards(text: str) -> tuple[Card, ...]:
    """Raises a ValueError that names the first word that is no card, or a repeated card."""
    rest, cards = unicodedata.normalize("NFKC", text), []
    while rest := _GAP.sub("", rest, count=1):
        found = _CARD.match(rest)
        if found is None:
            word = rest.split()[0].split(",")[0]
            raise ValueError(f"{quoted(word)} is not a card. Give rank and suit, as in AS or 10h.")
        cards.append(_RANKS[found[1].lower()] + _SUITS[found[2].lower()])
        rest = rest[found.end() :]
    return from_one_deck(cards)
