"""The host's rarer controls. The room's actions refuse them to anybody else."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.requests import PlayerRequest
from games.rooms import actions, dealing, renaming, webhook
from games.rooms.models import Room
from games.rules.errors import Refusal
from games.web.posted import posted
from games.web.rooms.finding import by_a_member, to_the_room
from games.web.rooms.page import room_for_member


class MemberForm(forms.Form):
    member = forms.IntegerField(label=gettext_lazy("Member"))


class GiveBackForm(MemberForm):
    newcomer = forms.IntegerField(label=gettext_lazy("Came back as"))


class WebhookForm(forms.Form):
    webhook_url = forms.CharField(label=gettext_lazy("Webhook"), required=False)


@by_a_member
def lock(request: PlayerRequest, room: Room) -> None:
    is_locked = "unlock" not in request.POST
    actions.set_locked(room.pk, request.user, is_locked)
    messages.success(request, _("The room is locked.") if is_locked else _("The room is open."))


@by_a_member
def change_code(request: PlayerRequest, room: Room) -> HttpResponse:
    room = actions.change_code(room.pk, request.user)
    done = _("The room has a new code. The old one lets nobody new in, and a TV needs the new one.")
    messages.success(request, done)
    return to_the_room(request, room)


@by_a_member
def remove(request: PlayerRequest, room: Room) -> HttpResponse:
    actions.remove(room.pk, request.user, posted(request, MemberForm)["member"], timezone.now())
    messages.success(request, _("They are out. The room has a new code, which a TV will need."))
    room.refresh_from_db()
    return to_the_room(request, room)


@by_a_member
def readmit(request: PlayerRequest, room: Room) -> None:
    actions.readmit(room.pk, request.user, posted(request, MemberForm)["member"])
    done = _("They may join again. Send them the link, and unlock the room if it is locked.")
    messages.success(request, done)


@by_a_member
def skip(request: PlayerRequest, room: Room) -> None:
    actions.sit_out(room.pk, request.user, True, posted(request, MemberForm)["member"])


@by_a_member
def give_back(request: PlayerRequest, room: Room) -> None:
    data = posted(request, GiveBackForm)
    renaming.give_back(room.pk, request.user, data["member"], data["newcomer"], timezone.now())
    messages.success(request, _("They have their score back."))


@by_a_member
def stop_play(request: PlayerRequest, room: Room) -> None:
    dealing.stop_play(room.pk, request.user, timezone.now())


@by_a_member
def set_webhook(request: PlayerRequest, room: Room) -> HttpResponse | None:
    url = "" if "remove" in request.POST else posted(request, WebhookForm)["webhook_url"]
    try:
        webhook.set_address(room.pk, request.user, url, timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return room_for_member(request, room, request.user, typed_webhook=url)
    done = _("The room will post to your channel.") if url else _("The room has stopped posting.")
    messages.success(request, done)
    return None
