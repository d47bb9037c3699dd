"""Draws cards, and says whose they were."""

from collections.abc import Collection, Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.rules.cards import SUIT_NAMES, Card, card_name, rank_index
from games.rules.game import Game
from games.web.tags.card_faces import pips

register = template.Library()

_SUIT = (
    '<svg class="suit" viewBox="-10 -10 20 20" role="img" aria-label="{}">'
    '<use href="#suit-{}"/></svg>'
)


@register.inclusion_tag("cards/card.html")
def card(
    code: Card, wilds: Collection[Card] = (), small: bool = False, used: Collection[Card] = ()
) -> dict[str, Any]:
    rank, suit = code[0], code[1]
    return {
        "name": _spoken(code, code in wilds, code in used),
        "rank": rank,
        "suit": suit,
        "pips": pips(rank),
        "small": small,
        "wild": code in wilds,
        "used": code in used,
    }


def _spoken(code: Card, is_wild: bool, is_used: bool) -> str:
    if is_wild:
        phrase = _("%(card)s, wild, counted") if is_used else _("%(card)s, wild")
    else:
        phrase = _("%(card)s, counted") if is_used else "%(card)s"
    return phrase % {"card": card_name(code)}


@register.simple_tag
def wanted(rank: str | None, suit: str | None) -> str:
    """A card that a bid asks for, which may leave its rank or its suit open."""
    symbol = format_html(_SUIT, _(SUIT_NAMES[suit]), suit) if suit else ""
    return format_html("{}{}", rank_index(rank) if rank else "", symbol)


@register.filter
def holder(code: Card, hands: Sequence[Collection[Card]]) -> int | None:
    """The seat that held the card. None if it lay face up."""
    return next((seat for seat, hand in enumerate(hands) if code in hand), None)


@register.filter
def any_of(cards: Collection[Card], sought: Collection[Card]) -> bool:
    return any(code in sought for code in cards)


@register.filter
def in_order(cards: Collection[Card], game: Game) -> list[Card]:
    return sorted(cards, key=game.deck.index)


@register.filter
def times(count: int | None) -> range:
    return range(count or 0)


@register.filter
def split(text: str) -> list[str]:
    return text.split()
