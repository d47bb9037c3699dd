"""Sitting down, leaving, starting and playing again."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests
from accounts.requests import PlayerRequest, visitor
from games.engine import bots
from games.lobby import actions as lobby
from games.lobby import guest_names
from games.lobby.errors import NameTaken, TableFull
from games.lobby.plans import check_may_sit
from games.matches.access import match_named, seats_of
from games.matches.errors import Forbidden, NotFound
from games.matches.models import Status
from games.matches.table_view import TableView
from games.rules.errors import Refusal
from games.web.guests.entrance import NameForm, entering
from games.web.htmx import go_to
from games.web.posted import posted
from games.web.table.actions import at_the_table
from games.web.table.pages import whole_page
from games.web.table_requests import not_found, table_key, visible_table


class BotForm(forms.Form):
    level = forms.CharField(required=False, empty_value=bots.DEFAULT_LEVEL)


def join(request: HttpRequest, match_id: str) -> HttpResponse:
    """A stranger gives a name, and so does a guest whose own is taken at this table."""
    player = visitor(request)
    if "name" not in request.POST or (player and not player.is_guest):
        return _take_a_seat(request, match_id)
    form = NameForm(request.POST)
    try:
        try:
            if form.is_valid():
                _sit_down_as(request, match_id, form.cleaned_data["name"])
                return redirect("table", match_id)
        except NameTaken as refusal:
            form.add_error("name", str(refusal))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return _ask_again(request, match_id, form)
    except NotFound:
        return not_found(request)


@at_the_table
def _take_a_seat(request: PlayerRequest, table: TableView) -> HttpResponse:
    try:
        lobby.join(table.id, request.user, table_key(request), timezone.now())
    except NameTaken as refusal:
        form = NameForm({"name": request.user.guest_name})
        form.add_error("name", str(refusal))
        return _ask_again(request, table.id, form)
    return go_to(request, reverse("table", args=[table.id]))


def _ask_again(request: HttpRequest, match_id: str, form: NameForm) -> HttpResponse:
    return whole_page(request, match_id, name_form=form, asks_for_a_name=guests.are_allowed())


def _sit_down_as(request: HttpRequest, match_id: str, name: str) -> None:
    """It checks first, so that nobody is renamed only to be turned away."""
    table, now = visible_table(request, match_id), timezone.now()
    if table.rated:
        raise Forbidden(_("A rated table needs an account."))
    if table.status != Status.OPEN or not (table.free_seats or table.you_are_challenged):
        raise TableFull(_("This table has no free seat any more."))
    guest_names.check_free_at(match_id, name)
    if guest := visitor(request):
        match, seats = match_named(match_id), seats_of(match_id)
        check_may_sit(match, seats, guest, table.you_are_challenged, now)
    with entering(request, name) as guest:
        lobby.join(match_id, guest, table_key(request), now)


@at_the_table
def leave(request: PlayerRequest, table: TableView) -> HttpResponse:
    lobby.leave(table.id, request.user, timezone.now())
    return go_to(request, reverse("home"))


@at_the_table
def add_bot(request: PlayerRequest, table: TableView) -> None:
    lobby.add_bot(table.id, request.user, posted(request, BotForm)["level"], timezone.now())


@at_the_table
def start(request: PlayerRequest, table: TableView) -> None:
    lobby.start_early(table.id, request.user, timezone.now())


@at_the_table
def rematch(request: PlayerRequest, table: TableView) -> HttpResponse:
    new_id = lobby.rematch(table.id, request.user, timezone.now())
    return go_to(request, reverse("table", args=[new_id]))
