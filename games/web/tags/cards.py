"""Draws cards, and says whose they were."""

from collections.abc import Collection, Sequence
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.rules.cards import SUIT_NAMES, Card, card_name, rank_index
from games.rules.game import Game
from games.web.tags.card_faces import pips

register = template.Library()

_BACKS = '<span class="backs" role="img" aria-label="{}">{}<small>{}</small></span>'
_SUIT = (
    '<svg class="suit" viewBox="-10 -10 20 20" role="img" aria-label="{}">'
    '<use href="#suit-{}"/></svg>'
)


@register.simple_tag
def card(
    code: Card, wilds: Collection[Card] = (), small: bool = False, used: Collection[Card] = ()
) -> str:
    return _drawn(code, code in wilds, small, code in used, get_language())


@cache
def _drawn(code: Card, is_wild: bool, is_small: bool, is_used: bool, language: str) -> str:
    """A face is slow to draw, and there are only so many in each language."""
    rank, suit = code[0], code[1]
    face = {
        "name": _spoken(code, is_wild, is_used),
        "rank": rank,
        "suit": suit,
        "pips": pips(rank),
        "small": is_small,
        "wild": is_wild,
        "used": is_used,
    }
    return render_to_string("cards/card.html", face)


@register.filter
def backs(count: int) -> str:
    """So many cards, face down."""
    words = ngettext("%(count)d card, face down", "%(count)d cards, face down", count)
    return format_html(_BACKS, words % {"count": count}, mark_safe("<i></i>" * count), count)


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
def in_order(cards: Collection[Card], game: Game) -> list[Card]:
    return sorted(cards, key=game.deck.index)


@register.filter
def times(count: int | None) -> range:
    return range(count or 0)


@register.filter
def split(text: str) -> list[str]:
    return text.split()
