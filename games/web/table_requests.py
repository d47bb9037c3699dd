"""Finds the table that a request means, and the address that leads back to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from accounts.requests import visitor
from games.matches.queries import table_for
from games.matches.table_view import TableView


def table_key(request: HttpRequest) -> str:
    """The key that opens a private table, from the address or from a form."""
    return request.POST.get("key") or request.GET.get("key", "")


def table_url(request: HttpRequest, match_id: str) -> str:
    key = table_key(request)
    return reverse("table", args=[match_id]) + (f"?{urlencode({'key': key})}" if key else "")


def visible_table(request: HttpRequest, match_id: str) -> TableView:
    return table_for(match_id, visitor(request), table_key(request))


def not_found(request: HttpRequest) -> HttpResponse:
    return render(request, "table/not_found.html", status=404)
