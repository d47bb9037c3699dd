"""Finds the table that a request means, and the address that leads back to it."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts.requests import visitor
from games.matches.models import Seat, Status
from games.matches.queries import table_for
from games.matches.table_view import TableView

# It opens nothing, so it needs no signature.
_SEAT_COOKIE = "had_a_seat"
_SEAT_COOKIE_AGE = timedelta(weeks=2)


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


def remember_seat(response: HttpResponse, table: TableView) -> HttpResponse:
    """Until a private table starts, a seat can be given up or lost, and the page goes with it."""
    has_seat = table.your_seat or table.you_are_challenged
    if has_seat and table.private and table.status == Status.OPEN:
        path = reverse("table", args=[table.id])
        response.set_cookie(
            _SEAT_COOKIE, "1", _SEAT_COOKIE_AGE, path=path, httponly=True, samesite="Lax"
        )
    return response


def shut_out(request: HttpRequest, match_id: str) -> HttpResponse:
    """Says why to whoever once had a seat. To anybody else, there is no such table."""
    in_a_room = Seat.objects.filter(match=match_id, match__party__isnull=False)
    if (player := visitor(request)) and in_a_room.filter(player=player).exists():
        return render(request, "table/not_found.html", {"has_left_its_room": True}, status=404)
    if _SEAT_COOKIE not in request.COOKIES:
        return not_found(request)
    why = _("You no longer have a seat at that table. You left it, or it went on without you.")
    messages.info(request, why)
    return redirect("home")
