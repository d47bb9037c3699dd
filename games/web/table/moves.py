"""Playing: a move, a standing order, or giving up."""

from django import forms
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.requests import PlayerRequest
from games.matches import orders, turns
from games.matches.errors import InvalidInput
from games.matches.table_view import TableView
from games.rules.errors import IllegalMove
from games.web.htmx import go_to, is_htmx
from games.web.posted import TypedWords, posted
from games.web.table.actions import at_the_table, by_a_player
from games.web.table.pages import after_own_move, whole_page
from games.web.table_requests import table_url
from games.web.tags.stack import at_round


class MoveForm(forms.Form):
    version = forms.IntegerField(label=gettext_lazy("Version"))
    move = forms.CharField(required=False)


class OrderForm(forms.Form):
    round = forms.IntegerField(label=gettext_lazy("Round"), min_value=0)
    call_from = TypedWords()
    raise_to = TypedWords()


@by_a_player
def move(request: PlayerRequest, match_id: str) -> HttpResponse | None:
    data = posted(request, MoveForm)
    view = turns.move(match_id, request.user, data["version"], data["move"], timezone.now())
    return after_own_move(request, view) if is_htmx(request) else None


@at_the_table
def order(request: PlayerRequest, table: TableView) -> HttpResponse | None:
    data = posted(request, OrderForm)
    bids = ("", "") if "cancel" in request.POST else (data["call_from"], data["raise_to"])
    try:
        orders.set_order(table.id, request.user, data["round"], *bids)
    except (IllegalMove, InvalidInput) as typo:
        if is_htmx(request):
            raise
        return whole_page(request, table.id, problem=str(typo), order_draft=request.POST)
    if is_htmx(request) or table.game.open_rounds == 1 or table.your_turn:
        return None
    return go_to(request, at_round(table_url(request, table.id), data["round"]))


@at_the_table
def resign(request: PlayerRequest, table: TableView) -> None:
    turns.resign(table.id, request.user, timezone.now())
