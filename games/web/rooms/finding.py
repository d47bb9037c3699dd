"""What every address with a room's code in it shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRefresh

from accounts.requests import PlayerRequest, visitor
from games.matches.errors import TooMany
from games.rooms import access, queries
from games.rooms.errors import NoSuchRoom
from games.rooms.models import Room
from games.rules.errors import Refusal
from games.web.htmx import go_to, is_htmx
from games.web.rate_limits import View, refuse


def at_a_room(view: View) -> View:
    """The view is given the room in place of its code. Nobody may store or index the answer."""

    @wraps(view)
    def with_room(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        try:
            address = request.META.get("REMOTE_ADDR", "")
            room = access.find(code, visitor(request), address, timezone.now())
        except Refusal as refusal:
            response = _not_found(request, code, refusal)
        else:
            response = view(request, room, **kwargs)
        add_never_cache_headers(response)
        response["X-Robots-Tag"] = "noindex"
        return response

    return with_room


def _not_found(request: HttpRequest, code: str, refusal: Refusal) -> HttpResponse:
    if is_htmx(request):
        # The page must stop asking, since each wrong code counts as a guess.
        return HttpResponseClientRefresh()
    if isinstance(refusal, TooMany):
        return refuse(request, refusal)
    if isinstance(refusal, NoSuchRoom):
        context = {"code": code, "problem": refusal, "for_tv": request.path.endswith("/tv")}
        return render(request, "rooms/find.html", context, status=404)
    return render(request, "rooms/shut.html", {"problem": refusal}, status=403)


def by_a_member(action: Callable[[PlayerRequest, Room], HttpResponse | None]) -> View:
    """Runs a posted action, then shows the room, with any refusal. Others go to its door."""

    @at_a_room
    @wraps(action)
    def view(request: HttpRequest, room: Room) -> HttpResponse:
        if request.method == "POST" and queries.member_of(room, visitor(request)):
            try:
                if response := action(cast(PlayerRequest, request), room):
                    return response
            except Refusal as refusal:
                messages.error(request, str(refusal))
        return to_the_room(request, room)

    return view


def to_the_room(request: HttpRequest, room: Room, section: str = "") -> HttpResponse:
    return go_to(request, reverse("room_page", args=[room.code], fragment=section or None))
