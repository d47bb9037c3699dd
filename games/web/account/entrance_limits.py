"""Limits how often one network address signs up, signs in and resets passwords.

allauth's own limits have no burst to let a whole room in, and refuse whoever waits a second for
their lock. The limit on guessing one account's password is in `accounts.passwords`.
"""

from typing import Any

from allauth.account import views
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.providers import views as providers
from games.limits import keys, rates
from games.matches.errors import TooMany
from games.web.rate_limits import View, refuse

_RATES = {
    views.SignupView: rates.SIGN_UPS,
    views.LoginView: rates.SIGN_INS,
    providers.SignupView: rates.SIGN_UPS,
    providers.StartView: rates.SIGN_INS,
    views.PasswordResetView: rates.PASSWORD_RESETS,
    views.PasswordResetFromKeyView: rates.PASSWORD_RESETS,
}


class EntranceLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: View, *args: Any) -> HttpResponse | None:
        # Django's form views also take a PUT as a post.
        if request.method in ("GET", "HEAD"):
            return None
        for kind, rate in _RATES.items():
            if issubclass(getattr(view, "view_class", object), kind):
                try:
                    rate.spend(keys.of_address(request.META.get("REMOTE_ADDR", "")), timezone.now())
                except TooMany as refusal:
                    return refuse(request, refusal)
        return None
