"""Reads cards as people type them: "AS KD", "as, 10h", "A♠" or "ace of spades"."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules.cards import RANKS, SUIT_SYMBOLS, SUITS, Card, from_one_deck, rank_index
from games.rules.phrasing import quoted

# Not translated: this is what is read, and codes and symbols serve in any language.
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = {"10": "T"} | dict(zip(_RANK_WORDS.split(), RANKS, strict=True))
_RANKS |= {rank.lower(): rank for rank in RANKS}
_SUITS = {
    spelling: suit
    for suit, name, outline in zip(SUITS, _SUIT_WORDS, "♧♢♡♤", strict=True)
    for spelling in (name, name.removesuffix("s"), suit.lower(), SUIT_SYMBOLS[suit], outline)
}
# Phones follow a suit's symbol with a variation selector.
_GAP = re.compile(r"(?:[\s,;.+&/\ufe0e\ufe0f-]|and\b)*", re.IGNORECASE)
_CARD = re.compile(
    # "Kings" is a plural, and not the king of spades.
    rf"(?!(?:{'|'.join(_RANK_WORDS.split())})e?s\b)"
    rf"({'|'.join(_RANKS)})(?:\s*(?:of\s+)?({'|'.join(_SUITS)}))?",
    re.IGNORECASE | re.ASCII,
)


def read_cards(text: str, any_suit_of: Sequence[Card] = ()) -> tuple[Card, ...]:
    """Raises a ValueError that names the first word that is no card, or a repeated card.

    A rank alone stands for the next such card among `any_suit_of`.
    """
    rest = unicodedata.normalize("NFKC", text)
    cards: list[Card] = []
    while rest := _GAP.sub("", rest, count=1):
        found = _CARD.match(rest)
        if found is None or not (found[2] or any_suit_of):
            word = rest.split()[0].split(",")[0]
            raise ValueError(
                _("%(text)s is not a card. Give rank and suit, as in AS or 10h.")
                % {"text": quoted(word)}
            )
        rank = _RANKS[found[1].lower()]
        if found[2]:
            cards.append(rank + _SUITS[found[2].lower()])
        elif spare := [card for card in any_suit_of if card[0] == rank and card not in cards]:
            cards.append(spare[0])
        else:
            raise ValueError(
                _("The deck does not hold so many cards of the rank %(rank)s.")
                % {"rank": rank_index(rank)}
            )
        rest = rest[found.end() :]
    return from_one_deck(cards)
