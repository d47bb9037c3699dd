"""Template tags for cards, bids and clocks: `{% load table %}`."""

from collections.abc import Collection, Sequence
from datetime import datetime
from fractions import Fraction
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from accounts.names import spelled_out
from games import clocks, strategies
from games.matches.models import Offer
from games.matches.table_view import Sitter, TableView
from games.matches.views import MatchView
from games.rules import catalogue
from games.rules.cards import SUIT_NAMES, Card, card_name, rank_index
from games.rules.game import Game
from games.rules.state import Deal, PlacedBid
from games.web.bot_marks import marked, some_marked
from games.web.card_faces import pips
from games.web.chances import in_per_cent
from games.web.clock_notes import in_full

register = template.Library()
register.filter("marked", marked)
register.filter("some_marked", some_marked)
register.filter("chance", in_per_cent)
register.filter("duration", clocks.in_words)
register.filter("moment", in_full)
register.filter("variant", catalogue.variant_name)
register.filter("card_name", card_name)
register.filter("rank_index", rank_index)


@register.inclusion_tag("cards/card.html")
def card(
    code: Card, wilds: Collection[Card] = (), small: bool = False, used: Collection[Card] = ()
) -> dict[str, Any]:
    rank, suit = code[0], code[1]
    return {
        "code": code,
        "rank": rank,
        "suit": suit,
        "pips": pips(rank),
        "small": small,
        "wild": code in wilds,
        "used": code in used,
    }


@register.filter
def suit_name(suit: str) -> str:
    return SUIT_NAMES[suit]


@register.filter
def in_order(cards: Collection[Card], game: Game) -> list[Card]:
    return sorted(cards, key=game.deck.index)


@register.filter
def times(count: int | None) -> range:
    return range(count or 0)


@register.filter
def split(text: str) -> list[str]:
    return text.split()


@register.filter
def who(seat: int, table: TableView) -> str:
    return "You" if seat == table.you else spelled_out(table.seats[seat].name)


@register.filter
def names(seats: Sequence[Sitter]) -> str:
    return some_marked([seat.name for seat in seats])


@register.filter
def yet_to_agree(offer: Offer, table: TableView) -> list[Sitter]:
    people = [seat for seat in table.seats if not (seat.is_site_bot or seat.place)]
    return [seat for seat in people if seat.number not in offer.agreed]


@register.filter
def words(code: str, game: Game) -> str:
    return game.words(code)


@register.filter
def as_seen_in(code: str, view: MatchView) -> Fraction:
    """The bid's chance, from the viewer's own cards and the face-up ones."""
    assert view.round is not None
    return view.table.game.chance(view.round, code)


@register.filter
def best_seen_in(codes: Sequence[str], view: MatchView) -> Fraction:
    return max(as_seen_in(code, view) for code in codes)


@register.filter
def call_name(game: Game) -> str:
    return game.polite_call_name if settings.POLITE_CALL else game.call_name


@register.filter
def last_bid_of(bids: Sequence[PlacedBid], sitter: Sitter) -> str:
    return next((code for seat, code in reversed(bids) if seat == sitter.number), "")


@register.filter
def seconds_until(deadline: datetime, now: datetime) -> int:
    return max(0, round((deadline - now).total_seconds()))


@register.filter
def time_left(deadline: datetime, now: datetime) -> str:
    return clocks.in_words(seconds_until(deadline, now), most_units=2)


@register.filter
def rough_time_left(deadline: datetime, now: datetime) -> str:
    return clocks.in_words(seconds_until(deadline, now), most_units=1)


@register.filter
def is_held(table: TableView, now: datetime) -> bool:
    return table.clock is not None and table.clock.is_held_at(now)


@register.filter
def rough_duration(seconds: int) -> str:
    return clocks.in_words(seconds, most_units=1)


@register.filter
def other_than(match_ids: Sequence[str], table: TableView) -> list[str]:
    return [match_id for match_id in match_ids if match_id != table.id]


@register.filter
def invitation_link(table: TableView) -> str:
    key = f"?key={table.invitation_key}" if table.private else ""
    return f"{settings.SITE_URL}{reverse('table', args=[table.id])}{key}"


@register.simple_tag
def seat_of(table: TableView, name: str) -> Sitter | None:
    """The named player's, or else the viewer's."""
    return next((seat for seat in table.seats if seat.name == name), table.your_seat)


@register.simple_tag
def bot_levels() -> Sequence[str]:
    return strategies.LEVELS


@register.simple_tag
def standard_game(key: str) -> Game:
    return catalogue.set_up(key, {}, 2)


@register.simple_tag
def example_showdown(game: Game, bid: str, cards: str) -> object:
    """For the rules pages, whose pictures are worked out by the rules themselves."""
    return game.showdown(Deal((tuple(cards.split()),)), [PlacedBid(0, bid)], ())
