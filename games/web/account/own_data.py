"""Downloading one's data, and deleting one's account."""

from allauth.account.decorators import reauthentication_required
from allauth.decorators import rate_limit
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.adapter import LONGEST_PASSWORD
from accounts.models import Player
from accounts.providers import connections
from accounts.requests import PlayerRequest, guests_welcome
from games import player_actions
from games.limits import rates
from games.moderation import former_accounts
from games.web.account import data_export
from games.web.rate_limits import limited


class DeletionForm(forms.Form):
    proof = forms.CharField(label=_("Your password"), max_length=LONGEST_PASSWORD, strip=False)

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.player = player
        if player.has_usable_password():
            self.fields["proof"].widget = forms.PasswordInput({"autocomplete": "current-password"})
        else:
            self.fields["proof"].label = _("Your name")

    def clean_proof(self) -> None:
        proof, player = self.cleaned_data["proof"], self.player
        if player.is_guest:
            matches = guests.folded(proof) == guests.folded(player.guest_name)
        elif player.has_usable_password():
            matches = player.check_password(proof)
        else:
            matches = proof == player.username
        if not matches:
            raise forms.ValidationError(_("That does not match, so nothing was deleted."))


def _has_only_a_provider(request: PlayerRequest) -> bool:
    return connections.stand_in_for_password(request.user)


# It checks the password, so it could be used to guess one.
@guests_welcome
@reauthentication_required(allow_get=True, enabled=_has_only_a_provider)  # type: ignore[untyped-decorator]
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def page(request: PlayerRequest) -> HttpResponse:
    form = DeletionForm(request.user, request.POST or None)
    if form.is_valid():
        is_guest = request.user.is_guest
        done = _("Your data is deleted.") if is_guest else _("Your account is deleted.")
        former_accounts.remember(request.user, timezone.now())
        player_actions.delete_account(request.user, timezone.now())
        logout(request)
        messages.success(request, done)
        return redirect("home")
    return render(request, "account/data.html", {"form": form})


@never_cache
@require_safe
@guests_welcome
@limited(rates.OWN_DATA)
def download(request: PlayerRequest) -> HttpResponse:
    name = "guest" if request.user.is_guest else request.user.username
    return JsonResponse(
        data_export.everything_of(request.user),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="liars-{name}.json"'},
    )
