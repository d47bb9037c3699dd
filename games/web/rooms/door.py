"""Opening a room, finding one, and getting in."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests
from accounts.models import Player
from accounts.requests import visitor
from games.matches.errors import TooMany
from games.rooms import access, actions, codes, queries
from games.rooms.errors import NameTaken, NoSuchRoom
from games.rooms.models import Room
from games.rules.errors import Refusal
from games.web.guests.entrance import NameForm, become_guest
from games.web.htmx import go_to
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
    if form.is_bound and (player or form.is_valid()):
        try:
            host = player or become_guest(request, form.cleaned_data["name"])
            return redirect(actions.open_room(host, timezone.now()).path)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return render(request, "rooms/open.html", {"form": form})


@require_safe
def find_room(request: HttpRequest) -> HttpResponse:
    """Only reads the words. Whether they are a room's is a guess, which `at_a_room` counts."""
    if not (typed := request.GET.get("code")):
        return render(request, "rooms/find.html")
    try:
        return redirect("room", codes.read(typed))
    except NoSuchRoom as refusal:
        return render(request, "rooms/find.html", {"code": typed, "problem": refusal}, status=404)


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
    context = {"room": room, "form": form, "here": room.path, "takes_guests": guests.are_allowed()}
    try:
        if form.is_bound and _join(request, room, player, form):
            return redirect(room.path)
        if player:
            actions.check_may_join(room, player, timezone.now())
        else:
            actions.check_newcomer(room, "")
    except NameTaken as refusal:
        context["name_taken"] = refusal
    except TooMany as refusal:
        messages.error(request, str(refusal))
    except Refusal as refusal:
        return render(request, "rooms/shut.html", context | {"problem": refusal}, status=403)
    context |= {"people": queries.present(room), "is_playing": queries.in_play(room).exists()}
    return render(request, "rooms/door.html", context)


@transaction.atomic
def _join(request: HttpRequest, room: Room, player: Player | None, form: NameForm) -> bool:
    if player is None:
        if not (guests.are_allowed() and form.is_valid()):
            return False
        # Under the lock, so that no guest is made for a place or a name that has just gone.
        actions.check_newcomer(access.lock(room.pk), form.cleaned_data["name"])
        player = become_guest(request, form.cleaned_data["name"])
    actions.join(room.pk, player, timezone.now())
    return True
