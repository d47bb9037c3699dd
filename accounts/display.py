"""How the site looks and sounds. Kept in a cookie: it differs by device, and needs no account."""

from collections.abc import Mapping

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.requests import is_on_this_site

_COOKIE = "display"
# The first choice of each is its default.
_CHOICES = {
    "theme": {"device": _("As this device"), "light": _("Light"), "dark": _("Dark")},
    "deck": {"two": _("Two colours"), "four": _("Four colours")},
    "sound": {"off": _("Silent"), "on": _("Cards, shots and your turn")},
    "keys": {"on": _("Single keys play"), "off": _("No shortcuts")},
}


def _field(name: str, label: StrPromise) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=_CHOICES[name], widget=forms.RadioSelect)


class DisplayForm(forms.Form):
    theme = _field("theme", _("Theme"))
    deck = _field("deck", _("Deck"))
    sound = _field("sound", _("Sound"))
    keys = _field("keys", _("Keyboard"))


def chosen_in(cookies: Mapping[str, str]) -> dict[str, str]:
    stored = cookies.get(_COOKIE, "").split(".")
    return {
        name: next((value for value in values if f"{name}-{value}" in stored), next(iter(values)))
        for name, values in _CHOICES.items()
    }


def page(request: HttpRequest) -> HttpResponse:
    form = DisplayForm(request.POST or None, initial=chosen_in(request.COOKIES))
    if not form.is_valid():
        return render(request, "account/display.html", {"form": form})
    back = request.GET.get("next", "")
    response = HttpResponseRedirect(back if is_on_this_site(back) else request.path)
    _remember(response, form.cleaned_data)
    messages.success(request, _("Saved for this device."))
    return response


def _remember(response: HttpResponse, choices: Mapping[str, str]) -> None:
    response.set_cookie(
        _COOKIE,
        ".".join(f"{name}-{value}" for name, value in choices.items()),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",  # Not translated: a keyword of HTTP.
    )


def context(request: HttpRequest) -> dict[str, object]:
    return {"display": chosen_in(request.COOKIES)}
