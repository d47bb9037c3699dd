"""Which ended rounds a page shows, and what their pictures need."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.engine.clocks import SHOWDOWN, is_correspondence
from games.matches import past_rounds
from games.matches.seat_view import MatchView, PastRound
from games.matches.table_view import TableView

register = template.Library()
T = TypeVar("T")

# A page that has missed more than this was away, and its player is shown only the latest few.
_MOST_IN_A_ROW = 8
_LINK = '<a class="button" href="{0}" hx-get="{0}" aria-label="{1}">{2}</a>'


class Arrivals(NamedTuple):
    rounds: list[PastRound]
    occasion: str


@register.simple_tag
def showdown_milliseconds() -> int:
    return round(SHOWDOWN.total_seconds() * 1000)


@register.simple_tag
def arrivals(view: MatchView, numbers: Sequence[int]) -> Arrivals:
    """Bots can end several rounds between two updates, and the page shows each in its turn."""
    if len(numbers) > _MOST_IN_A_ROW:
        return Arrivals(_latest(view, most_missed(view.table)), "missed")
    return Arrivals(_latest(view, len(numbers)), "live")


@register.filter
def most_missed(table: TableView) -> int:
    """Between two turns, the rounds that a player bid in can end, and some that replaced them."""
    return 2 * table.game.open_rounds - 1


@register.filter
def missed_rounds(view: MatchView) -> list[PastRound]:
    """The latest that ended unseen, in that order."""
    table, last = view.table, view.last_round
    if last is None or not is_unseen(last, table):
        return []
    count = min(unseen_before(last, table) + 1, most_missed(table))
    return [past for past in _latest(view, count) if is_news(past, table)]


def _latest(view: MatchView, count: int) -> list[PastRound]:
    last = view.last_round
    assert last is not None
    first, before_last = last.result_number - count + 1, last.result_number - 1
    return [*(past_rounds.between(view.table, first, before_last) if count > 1 else []), last]


@register.filter
def is_news(past: PastRound, table: TableView) -> bool:
    """Not a timeout or resignation that ended the match, since the result tells of that."""
    return bool(past.hands) or not (table.ended_at and past.result_number == table.rounds_ended)


@register.filter
def is_unseen(past: PastRound, table: TableView) -> bool:
    return table.seen_round is not None and past.result_number > table.seen_round


@register.filter
def moves_again_soon(table: TableView) -> bool:
    """A move records what its player has seen, which spares a fast table a request each round."""
    return table.you_are_in and not is_correspondence(table.seconds_per_move)


@register.filter
def unseen_before(past: PastRound, table: TableView) -> int:
    return 0 if table.seen_round is None else max(0, past.result_number - 1 - table.seen_round)


@register.simple_tag
def round_url(table: TableView, result_number: int, key: str) -> str:
    query = f"?{urlencode({'key': key})}" if key else ""
    return reverse("past_round", args=[table.id, result_number]) + query


@register.simple_tag
def round_links(table: TableView, key: str) -> str:
    words = _("Round %(number)s")
    links = (
        (round_url(table, result_number, key), words % {"number": number}, number)
        for number, result_number in past_rounds.numbers(table).items()
    )
    return format_html_join("", _LINK, links)


@register.filter
def of_seat(by_seat: Sequence[T], seat: int) -> T:
    return by_seat[seat]
