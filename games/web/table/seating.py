"""Sitting down, leaving, starting and playing again."""

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts.requests import PlayerRequest
from games.engine import bots
from games.lobby import actions as lobby
from games.matches.table_view import TableView
from games.web.htmx import go_to
from games.web.posted import posted
from games.web.table.actions import at_the_table
from games.web.table_requests import table_key


class BotForm(forms.Form):
    level = forms.CharField(required=False, empty_value=bots.DEFAULT_LEVEL)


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
    lobby.add_bot(table.id, request.user, posted(request, BotForm)["level"], timezone.now())


@at_the_table
def start(request: PlayerRequest, table: TableView) -> None:
    lobby.start_early(table.id, request.user, timezone.now())


@at_the_table
def rematch(request: PlayerRequest, table: TableView) -> HttpResponse:
    new_id = lobby.rematch(table.id, request.user, timezone.now())
    return go_to(request, reverse("table", args=[new_id]))
