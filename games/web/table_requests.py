"""Reads what a table's page sent, and finds the table that it means."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from accounts.requests import visitor
from games.engine import bots
from games.matches.queries import table_for
from games.matches.table_view import TableView


def sent(request: HttpRequest, name: str) -> str:
    return request.POST.get(name) or request.GET.get(name, "")


def sent_number(request: HttpRequest, name: str) -> int:
    """The number, or -1, which is no version, round or message."""
    text = sent(request, name)
    return int(text) if text.isdecimal() and len(text) < 19 else -1


def sent_level(request: HttpRequest) -> str:
    return sent(request, "level") or bots.DEFAULT_LEVEL


def table_url(request: HttpRequest, match_id: str) -> str:
    key = sent(request, "key")
    return reverse("table", args=[match_id]) + (f"?{urlencode({'key': key})}" if key else "")


def visible_table(request: HttpRequest, match_id: str) -> TableView:
    return table_for(match_id, visitor(request), sent(request, "key"))


def not_found(request: HttpRequest) -> HttpResponse:
    return render(request, "table/not_found.html", status=404)
