"""The small cards that picture a bid."""

from collections.abc import Iterable
from functools import cache

from django.utils.html import format_html_join

from games.rules.cards import SUIT_SYMBOLS, Card, rank_index
from games.rules.game import Game

# A longer bid is shortened, so that every bid fits a button or a seat.
_MOST_CARDS = 6
_GAP = "…"


def faces(game: Game, code: str) -> tuple[str, ...]:
    """What is printed on each card, as in "K", "♥" or "9 ♥", with "×7" and "…" between them."""
    groups = [(size, _face(rank, suit)) for size, rank, suit in game.claimed_cards(code)]
    cards = [face for size, face in groups for _ in range(size)]
    if len(cards) <= _MOST_CARDS:
        return tuple(cards)
    if len(groups) == len(cards):
        return (*cards[:2], _GAP, *cards[-2:])
    return tuple(part for size, face in groups for part in (face, f"×{size}"))


def _face(rank: str | None, suit: str | None) -> str:
    return " ".join(filter(None, (rank and rank_index(rank), suit and SUIT_SYMBOLS[suit])))


def drawn(game: Game, code: str) -> str:
    return _markup(faces(game, code))


def drawn_hand(cards: Iterable[Card]) -> str:
    """Card by card, since there are too many hands to keep."""
    return format_html_join("", "{}", ([_markup((_face(card[0], card[1]),))] for card in cards))


@cache
def _markup(printed: tuple[str, ...]) -> str:
    return format_html_join("", '<i data-face="{}"></i>', zip(printed))
