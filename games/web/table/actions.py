"""What can be done at a table. Each is a plain form post, which htmx may also send."""

from collections.abc import Callable
from datetime import date, time
from functools import wraps
from typing import cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from accounts.requests import PlayerRequest
from games.engine import clocks, local_time
from games.lobby import actions as lobby
from games.matches import agreements, chat, orders, turns
from games.matches.errors import InvalidInput, NotFound
from games.matches.models import Offer
from games.matches.presence import mark_seen
from games.matches.table_view import TableView
from games.rules.errors import IllegalMove, Refusal
from games.web.htmx import go_to, is_htmx
from games.web.posted import posted
from games.web.table import forms
from games.web.table.pages import changed_regions, whole_page
from games.web.table_requests import not_found, table_key, table_url, visible_table


def at_the_table(
    action: Callable[[PlayerRequest, TableView], HttpResponse | None],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Runs the action for a signed-in visitor, then shows the table, with any refusal."""

    @wraps(action)
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        here = table_url(request, match_id)
        if request.method != "POST":
            return go_to(request, here)
        if not request.user.is_authenticated:
            return go_to(request, redirect_to_login(here).url)
        try:
            problem = ""
            table = visible_table(request, match_id)
            try:
                if response := action(cast(PlayerRequest, request), table):
                    return response
            except Refusal as refusal:
                problem = str(refusal)
            if is_htmx(request):
                return changed_regions(request, visible_table(request, match_id), problem)
        except NotFound:
            return go_to(request, here) if is_htmx(request) else not_found(request)
        if problem:
            messages.error(request, problem)
        return go_to(request, here)

    return view


@at_the_table
def move(request: PlayerRequest, table: TableView) -> None:
    data = posted(request, forms.MoveForm)
    turns.move(table.id, request.user, data["version"], data["move"], timezone.now())


@at_the_table
def order(request: PlayerRequest, table: TableView) -> HttpResponse | None:
    data = posted(request, forms.OrderForm)
    bids = ("", "") if "cancel" in request.POST else (data["call_from"], data["raise_to"])
    try:
        orders.set_order(table.id, request.user, data["round"], *bids)
    except (IllegalMove, InvalidInput) as typo:
        if is_htmx(request):
            raise
        return whole_page(request, table.id, problem=str(typo), order_draft=request.POST)
    return None


@at_the_table
def resign(request: PlayerRequest, table: TableView) -> None:
    turns.resign(table.id, request.user, timezone.now())


@at_the_table
def seen(request: PlayerRequest, table: TableView) -> None:
    round_number = min(posted(request, forms.RoundForm)["round"], table.round_number - 1)
    mark_seen(table.id, request.user, round_number, timezone.now())


@at_the_table
def say(request: PlayerRequest, table: TableView) -> HttpResponse:
    text = problem = ""
    try:
        text = posted(request, forms.TalkForm)["text"]
        chat.say(table.id, request.user, text, timezone.now())
    except Refusal as refusal:
        problem = str(refusal)
    if is_htmx(request):
        response = render(
            request, "table/chat_problem.html", {"chat_problem": problem, "oob": True}
        )
        return response if problem else trigger_client_event(response, "said")
    if problem:
        return whole_page(request, table.id, chat_problem=problem, chat_draft=text)
    return go_to(request, f"{table_url(request, table.id)}#talk")


@at_the_table
def join(request: PlayerRequest, table: TableView) -> HttpResponse:
    lobby.join(table.id, request.user, table_key(request), timezone.now())
    return go_to(request, reverse("table", args=[table.id]))


@at_the_table
def leave(request: PlayerRequest, table: TableView) -> HttpResponse:
    lobby.leave(table.id, request.user, timezone.now())
    return go_to(request, reverse("home"))


@at_the_table
def add_bot(request: PlayerRequest, table: TableView) -> None:
    lobby.add_bot(table.id, request.user, posted(request, forms.BotForm)["level"], timezone.now())


@at_the_table
def start(request: PlayerRequest, table: TableView) -> None:
    lobby.start_early(table.id, request.user, timezone.now())


@at_the_table
def rematch(request: PlayerRequest, table: TableView) -> HttpResponse:
    new_id = lobby.rematch(table.id, request.user, timezone.now())
    return go_to(request, reverse("table", args=[new_id]))


@at_the_table
def give_time(request: PlayerRequest, table: TableView) -> None:
    data = posted(request, forms.GiftForm)
    agreements.give_time(table.id, request.user, data["version"], data["seconds"], timezone.now())
    added = {"time": clocks.in_words(data["seconds"])}
    messages.success(request, _("You added %(time)s to this turn.") % added)


@at_the_table
def propose(request: PlayerRequest, table: TableView) -> None:
    data = posted(request, forms.OfferForm)
    kind, until = Offer.Kind(data["kind"]), None
    if kind == Offer.Kind.PAUSE and data["until"]:
        # Noon on a calendar's first or last day may fall outside it in UTC.
        day = min(max(data["until"], date(2, 1, 1)), date(9998, 1, 1))
        until = local_time.on(day, time(12), request.user.time_zone)
    agreements.propose(table.id, request.user, kind, until, timezone.now())


@at_the_table
def answer(request: PlayerRequest, table: TableView) -> None:
    offer_id, agrees = posted(request, forms.AnswerForm)["offer"], "agree" in request.POST
    agreements.answer(table.id, request.user, offer_id, agrees, timezone.now())
