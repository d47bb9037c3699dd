"""Turns a stranger who gives a name into a guest."""

from django import forms
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import guests
from accounts.guest_middleware import last_leaver
from accounts.models import Player
from games.limits import keys, rates
from games.matches.errors import Forbidden


class NameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        error_messages={"required": gettext_lazy("Type a name first.")},
    )

    def clean_name(self) -> str:
        return guests.clean_name(self.cleaned_data["name"])


def become_guest(request: HttpRequest, name: str) -> Player:
    """Raises `Forbidden` or `TooMany`. Make any other check first, or it leaves a guest behind."""
    if not guests.are_allowed():
        raise Forbidden(_("This site takes no guests. Sign in to play."))
    now, leaver = timezone.now(), last_leaver(request)
    if leaver and leaver.is_suspended(now):
        raise Forbidden(_("Whoever last played in this browser is suspended. Sign in to play."))
    rates.NEW_GUESTS.spend(keys.of_address(request.META.get("REMOTE_ADDR", "")), now)
    guest = guests.create_guest(name, now)
    if leaver:
        guests.take_over_blocks(guest, leaver)
    login(request, guest)
    return guest
