"""What any member may ask for. The room's actions decide who gets it."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from accounts.requests import PlayerRequest
from games.matches import chat
from games.rooms import actions, dealing, queries
from games.rooms.errors import AlreadyDealt
from games.rooms.models import Room
from games.rules.errors import Refusal
from games.web.htmx import is_htmx
from games.web.posted import posted
from games.web.rooms.finding import by_a_member, to_the_room
from games.web.rooms.page import room_for_member
from games.web.rooms.terms_form import TermsForm
from games.web.table.talk import TalkForm


@by_a_member
def deal(request: PlayerRequest, room: Room) -> HttpResponse | None:
    # Whoever pressed second wanted the same thing.
    with suppress(AlreadyDealt):
        dealing.deal(room.pk, request.user, timezone.now())
    match_id = queries.match_for(room, request.user)
    return redirect("table", match_id) if match_id else None


@by_a_member
def change_terms(request: PlayerRequest, room: Room) -> HttpResponse | None:
    form = TermsForm(request.POST)
    if form.is_valid():
        try:
            actions.change_terms(room.pk, request.user, form.terms(), timezone.now())
            return None
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return room_for_member(request, room, request.user, terms_form=form)


@by_a_member
def say(request: PlayerRequest, room: Room) -> HttpResponse:
    text = posted(request, TalkForm)["text"]
    try:
        chat.say_to_party(room.party_id, request.user, text, timezone.now())
    except Refusal as refusal:
        if is_htmx(request):
            return render(request, "table/chat_problem.html", {"chat_problem": refusal, "oob": 1})
        return room_for_member(request, room, request.user, chat_problem=refusal, chat_draft=text)
    if is_htmx(request):
        return trigger_client_event(render(request, "table/chat_problem.html", {"oob": 1}), "said")
    return to_the_room(request, room, "talk")


@by_a_member
def sit_out(request: PlayerRequest, room: Room) -> None:
    actions.sit_out(room.pk, request.user, sits_out="back" not in request.POST)


@by_a_member
def take_over(request: PlayerRequest, room: Room) -> None:
    actions.take_over(room.pk, request.user, timezone.now())


@by_a_member
def leave(request: PlayerRequest, room: Room) -> HttpResponse:
    actions.leave(room.pk, request.user, timezone.now())
    done = _("You have left the room. Its code will let you back in, unless a host has it locked.")
    messages.info(request, done)
    return redirect("home")
