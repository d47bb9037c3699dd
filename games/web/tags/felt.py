"""Where each seat is round the felt, and what it shows."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.matches.table_view import Sitter, TableView
from games.rules.state import SeatView

register = template.Library()

# For each size of table, clockwise from the viewer's left. oval.css says where each spot is.
_SPOTS = {
    2: ("top",),
    3: ("top-left", "top-right"),
    4: ("left-high", "top", "right-high"),
    5: ("left-low", "top-left", "top-right", "right-low"),
    6: ("left-low", "top-left", "top", "top-right", "right-low"),
    7: ("left-low", "left-high", "top-left", "top-right", "right-high", "right-low"),
    8: ("left-low", "left-high", "top-left", "top", "top-right", "right-high", "right-low"),
}
_PLATES_KEPT = 2048
_PRESENCE = '<span id="presence-{0}" class="{1}" role="img" aria-label="{2}" title="{2}"{3}></span>'


class Seated(NamedTuple):
    seat: Sitter
    spot: str
    # In this round, which need not be the one that the seat's own `cards` are of.
    cards: int
    latest_bid: str


@register.filter
def spot(seat: int, table: TableView) -> str:
    """The viewer sits at the bottom. A spectator looks over the first seat's shoulder."""
    spots = ("bottom", *_SPOTS[table.game.seat_count])
    return spots[seat - (table.you or 0)]


@register.filter
def seated_for(table: TableView, round: SeatView) -> list[Seated]:
    """In the order of play, ending with the viewer."""
    latest = dict(round.bids)
    seats = filter(None, (*table.others, table.your_seat))
    return [
        Seated(seat, spot(n := seat.number, table), round.seats[n].cards, latest.get(n, ""))
        for seat in seats
    ]


@register.simple_block_tag
def plate(
    content: str, seat: Sitter, cards: int, turn: int | None, present: Collection[int]
) -> str:
    """A seat's name and cards, and then the content."""
    is_here = any(key == seat.player_id for key in present)
    # A guest's name is equal to the same name without its mark.
    wording = (type(seat.name), get_language())
    return _plate(seat, cards, seat.number == turn, is_here, content, wording)


@lru_cache(_PLATES_KEPT)
def _plate(
    seat: Sitter, cards: int, is_on_turn: bool, is_here: bool, standing: str, wording: object
) -> str:
    """Every move draws every seat for every player, and changes few of them."""
    values = {"seat": seat, "cards": cards, "is_on_turn": is_on_turn, "standing": standing}
    present = [seat.player_id] if is_here else []
    return render_to_string("table/plate.html", values | {"present": present})


@register.filter
def empty_seats(table: TableView) -> list[tuple[int, str]]:
    """Each one's number, and for whom it is held, if anyone."""
    return list(enumerate([*table.awaited, *[""] * table.free_seats], start=len(table.seats)))


@register.filter
def presence(seat: Sitter, present: Collection[int]) -> str:
    """The dot that says whether a player has the table open."""
    return _dot(seat, present, "")


@register.filter
def presence_update(seat: Sitter, present: Collection[int]) -> str:
    # Not translated: markup.
    return _dot(seat, present, mark_safe(' hx-swap-oob="true"'))


def _dot(seat: Sitter, present: Collection[int], attributes: str) -> str:
    if seat.is_site_bot:
        return ""
    if seat.is_you or seat.player_id in present:
        # Not translated: markup.
        return format_html(_PRESENCE, seat.number, "presence here", _("At the table"), attributes)
    return format_html(_PRESENCE, seat.number, "presence", _("Away"), attributes)
