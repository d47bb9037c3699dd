"""Starting a club, from nothing or from a room, and opening a room for one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.requests import PlayerRequest
from games.clubs import founding, rooms
from games.rooms.models import Room
from games.rules.errors import Refusal
from games.web.clubs.forms import SettingsForm
from games.web.clubs.shared import club_pages
from games.web.rooms.finding import at_a_room, to_the_room


@login_required
def create(request: PlayerRequest) -> HttpResponse:
    return _found(request, None)


@login_required
@at_a_room
def promote(request: PlayerRequest, room: Room) -> HttpResponse:
    if room.host_id != request.user.pk or room.club_id:
        return to_the_room(request, room)
    return _found(request, room)


def _found(request: PlayerRequest, room: Room | None) -> HttpResponse:
    if not request.user.organises:
        return render(request, "clubs/not_an_organiser.html", status=403)
    form, by, now = SettingsForm(request.POST or None), request.user, timezone.now()
    if form.is_valid():
        try:
            chosen = form.settings()
            club = (
                rooms.promote(room.pk, by, chosen, now)
                if room
                else founding.create(by, chosen, now)
            )
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("Your club is ready. Share its link to bring people in."))
            return redirect("club_desk_invite", club.slug)
    return render(request, "clubs/new.html", {"form": form, "room": room})


@club_pages.desk_page
def open_room(request: PlayerRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        try:
            return redirect(rooms.open_room(club.pk, request.user, timezone.now()).path)
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return redirect(club)
