"""Opening a room, finding one, and getting in."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests
from accounts.models import Player
from accounts.requests import visitor
from games.lobby.errors import NameTaken
from games.matches.errors import InvalidInput, TooMany
from games.rooms import actions, codes, queries
from games.rooms.errors import NoSuchRoom
from games.rooms.models import Room
from games.rooms.terms import Terms
from games.rules.errors import Refusal
from games.web.guests.entrance import NameForm, entering
from games.web.htmx import go_to
from games.web.lobby.given_names import needs_a_name
from games.web.rooms.finding import at_a_room
from games.web.rooms.page import room_for_member

_page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@_page_with_a_form
def open_room(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None and not guests.are_allowed():
        return redirect_to_login(request.path)
    form = NameForm(request.POST if request.method == "POST" else None)
    asks_name = needs_a_name(request.user)
    if form.is_bound and (not asks_name or form.is_valid()):
        try:
            with entering(request, form.cleaned_data["name"] if asks_name else "") as host:
                return redirect(actions.open_room(host, timezone.now()).path)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return render(request, "rooms/open.html", {"form": form, "asks_name": asks_name})


@require_safe
def find_room(request: HttpRequest) -> HttpResponse:
    """Only reads the words. Whether they are a room's is a guess, which `at_a_room` counts."""
    if not (typed := request.GET.get("code")):
        return render(request, "rooms/find.html")
    for_tv = "tv" in request.GET
    try:
        return redirect("room_tv" if for_tv else "room", codes.read(typed))
    except NoSuchRoom as refusal:
        context = {"code": typed, "problem": refusal, "for_tv": for_tv}
        return render(request, "rooms/find.html", context, status=404)


@_page_with_a_form
@at_a_room
def whats_on(request: HttpRequest, room: Room) -> HttpResponse:
    player = visitor(request)
    if player is None or queries.member_of(room, player) is None:
        return _door(request, room, player)
    if match_id := queries.match_for(room, player):
        return redirect("table", match_id)
    if request.method == "POST" or request.path != room.path:
        return redirect(room.path)
    return room_for_member(request, room, player)


@require_safe
@at_a_room
def the_room_itself(request: HttpRequest, room: Room) -> HttpResponse:
    player = visitor(request)
    if player is None or queries.member_of(room, player) is None:
        return go_to(request, room.path)
    return room_for_member(request, room, player)


def _door(request: HttpRequest, room: Room, player: Player | None) -> HttpResponse:
    form = NameForm(request.POST if request.method == "POST" else None)
    # A guest whose name is taken here comes back with another.
    gave_another = player is not None and player.is_guest and "name" in request.POST
    asks_name = gave_another or needs_a_name(request.user)
    may_enter = player is not None or guests.are_allowed()
    context = {"room": room, "here": room.path, "form": form, "may_enter": may_enter}
    try:
        if form.is_bound and player and not asks_name:
            actions.join(room.pk, player, timezone.now())
            return redirect(room.path)
        if may_enter and form.is_valid():
            _join_by_name(request, room, form.cleaned_data["name"])
            return redirect(room.path)
        if player:
            actions.check_may_join(room, player, timezone.now())
        else:
            actions.check_newcomer(room, "")
    except (NameTaken, InvalidInput, TooMany) as refusal:
        context["problem"], asks_name = refusal, True
    except Refusal as refusal:
        return render(request, "rooms/shut.html", context | {"problem": refusal}, status=403)
    context |= {
        "asks_name": asks_name,
        "game": Terms(room.preset).game(),
        "people": queries.present(room),
        "is_playing": queries.in_play(room).exists(),
    }
    return render(request, "rooms/door.html", context)


def _join_by_name(request: HttpRequest, room: Room, name: str) -> None:
    """It checks first, so that nobody is renamed only to be turned away."""
    now = timezone.now()
    if guest := visitor(request):
        with suppress(NameTaken):  # That is their old name.
            actions.check_may_join(room, guest, now)
    actions.check_newcomer(room, name)
    with entering(request, name) as guest:
        actions.join(room.pk, guest, now)
