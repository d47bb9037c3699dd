"""A card is its rank and suit, such as "AS" or "TD"."""

from collections.abc import Iterable
from typing import TypeAlias

from games.rules.card_phrases import CARDS_ALOUD
from games.rules.language import gettext as _
from games.rules.phrasing import quoted

Card: TypeAlias = str

RANKS = tuple("23456789TJQKA")
SUITS = tuple("CDHS")
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def rank_index(rank: str) -> str:
    """The rank as a card's corner prints it."""
    return "10" if rank == "T" else rank


def card_name(card: Card) -> str:
    return CARDS_ALOUD[card]


def from_one_deck(cards: Iterable[Card]) -> tuple[Card, ...]:
    checked: list[Card] = []
    for card in cards:
        if card not in DECK:
            raise ValueError(
                _("%(typed)s is not a card: write rank and suit, as in AS or TD.")
                % {"typed": quoted(card)}
            )
        if card in checked:
            raise ValueError(
                _("%(card)s is listed twice, and the deck has only one.") % {"card": card}
            )
        checked.append(card)
    return tuple(checked)
