"""Bids and calls: their words, their cards and their chances."""

from collections.abc import Sequence
from fractions import Fraction

from django import template
from django.conf import settings
from django.utils.html import format_html

from games.matches.seat_view import MatchView
from games.matches.table_view import Sitter
from games.rules.cards import Card
from games.rules.game import Game
from games.rules.state import Deal, PlacedBid
from games.web.table.bid_faces import drawn, drawn_hand

register = template.Library()

_SMALL_CARDS = '<span class="bid-cards" aria-hidden="true">{}</span>'


@register.filter
def words(code: str, game: Game) -> str:
    return game.words(code)


@register.filter
def as_cards(code: str, game: Game) -> str:
    """A bid as a row of small cards. It is only a picture, so put the bid's words beside it."""
    return format_html(_SMALL_CARDS, drawn(game, code))


@register.filter
def in_miniature(hand: Sequence[Card]) -> str:
    return format_html(_SMALL_CARDS, drawn_hand(hand))


@register.filter
def call_name(game: Game) -> str:
    return game.polite_call_name if settings.POLITE_CALL else game.call_name


@register.filter
def as_seen_in(code: str, view: MatchView) -> Fraction:
    """The bid's chance, from the viewer's own cards and the face-up ones."""
    assert view.round is not None
    return view.table.game.chance(view.round, code)


@register.filter
def last_bid_of(bids: Sequence[PlacedBid], sitter: Sitter) -> str:
    return next((code for seat, code in reversed(bids) if seat == sitter.number), "")


@register.simple_tag
def example_showdown(game: Game, bid: str, cards: str) -> object:
    """For the rules pages, whose pictures are worked out by the rules themselves."""
    return game.showdown(Deal((tuple(cards.split()),)), [PlacedBid(0, bid)], ())
