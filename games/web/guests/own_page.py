"""A guest's own page, which leads to every way of keeping what they have."""

from datetime import datetime

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.adapter import LONGEST_ADDRESS
from accounts.forms import zones
from accounts.models import Player
from accounts.requests import PlayerRequest, guests_welcome
from games import player_actions
from games.rules.errors import Refusal
from games.web.account.notice_settings import push_context
from games.web.guests import address
from games.web.guests.entrance import NameForm


class RenameForm(NameForm):
    def save(self, request: PlayerRequest, now: datetime) -> None:
        player_actions.rename_guest(request.user, self.cleaned_data["name"], now)
        messages.success(request, _("Saved."))


class AddressForm(forms.Form):
    address = forms.EmailField(label=_("Email address"), max_length=LONGEST_ADDRESS)
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput(attrs={"data-browser-zone": True})
    )

    def save(self, request: PlayerRequest, now: datetime) -> None:
        address.send_code(request, self.cleaned_data["address"].lower(), now)
        # Mail gives deadlines in it.
        if (zone := self.cleaned_data["time_zone"]) in zones():
            Player.objects.filter(pk=request.user.pk).update(time_zone=zone)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=2 * address.DIGITS,
        widget=forms.TextInput(
            {"inputmode": "numeric", "autocomplete": "one-time-code", "autofocus": True}
        ),
    )

    def save(self, request: PlayerRequest, now: datetime) -> None:
        address.confirm(request, self.cleaned_data["code"], now)
        messages.success(request, _("Your address is confirmed."))


# Each by the name of its field.
_FORMS: dict[str, type[RenameForm | AddressForm | CodeForm]] = {
    "name": RenameForm,
    "address": AddressForm,
    "code": CodeForm,
}


@never_cache
@guests_welcome
def page(request: PlayerRequest) -> HttpResponse:
    guest, now = request.user, timezone.now()
    if not guest.is_guest:
        return redirect("settings")
    if "forget_address" in request.POST:
        address.replace(request, "")
        return redirect("guest_page")
    initial = {"name": guest.guest_name}
    shown = {
        field: kind(request.POST if field in request.POST else None, initial=initial)
        for field, kind in _FORMS.items()
    }
    for field, form in shown.items():
        if form.is_valid():
            try:
                form.save(request, now)
                return redirect("guest_page")
            except Refusal as refusal:
                form.add_error(field, str(refusal))
    sent = address.awaited(request.session, now)
    context = {"forms": shown, "code_went_to": sent and sent.address, **push_context(guest)}
    return render(request, "guests/page.html", context)
