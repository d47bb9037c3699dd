"""Turns a stranger who gives a name into a guest."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django import forms
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import guests
from accounts.guest_middleware import last_leaver
from accounts.models import Player
from accounts.requests import visitor
from games.limits import keys, rates
from games.matches.errors import Forbidden
from games.player_actions import rename_guest


class NameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        error_messages={"required": gettext_lazy("Type a name first.")},
    )

    def clean_name(self) -> str:
        return guests.clean_name(self.cleaned_data["name"])


@contextmanager
def entering(request: HttpRequest, name: str) -> Iterator[Player]:
    """Gives the player who is to enter. A guest who gave a name is renamed, whatever follows.

    A stranger becomes a guest only if the block succeeds. They are signed in after the commit,
    since a rollback would take their session with it.
    """
    now = timezone.now()
    if player := visitor(request):
        if name:
            # Outside the block's transaction, since renaming locks all their rooms.
            rename_guest(player, name, now)
        yield player
        return
    with transaction.atomic():
        guest = _new_guest(request, name, now)
        yield guest
    login(request, guest)


def _new_guest(request: HttpRequest, name: str, now: datetime) -> Player:
    if not guests.are_allowed():
        raise Forbidden(_("This site takes no guests. Sign in to play."))
    leaver = last_leaver(request)
    if leaver and leaver.is_suspended(now):
        raise Forbidden(_("Whoever last played in this browser is suspended. Sign in to play."))
    rates.NEW_GUESTS.spend(keys.of_address(request.META.get("REMOTE_ADDR", "")), now)
    guest = guests.create_guest(name, now)
    if leaver:
        guests.take_over_blocks(guest, leaver)
    return guest
