"""Lets a guest use the ways into an account, which allauth closes to anybody who is signed in.

Only the request forgets the guest. Their session lasts until signing in has succeeded.
"""

from typing import Any

from allauth.account import views
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from accounts.providers import views as providers
from accounts.requests import visitor
from accounts.views import ask_for_code
from games.web.rate_limits import View

_WAYS_IN = (
    views.SignupView,
    views.LoginView,
    views.PasswordResetView,
    views.PasswordResetFromKeyView,
    views.ConfirmEmailView,
    providers.StartView,
    providers.CallbackView,
    providers.SignupView,
)


class SetGuestAside(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: View, *args: Any) -> None:
        if _is_about_an_account(request, view) and (player := visitor(request)) and player.is_guest:
            request.guest = player  # type: ignore[attr-defined]
            request.user = AnonymousUser()


def _is_about_an_account(request: HttpRequest, view: View) -> bool:
    kind = getattr(view, "view_class", object)
    if issubclass(kind, views.LogoutView):
        # Giving up at the second factor posts here too, and must not cost them the guest.
        return request.method != "GET" and "for_good" not in request.POST
    return view is ask_for_code or issubclass(kind, _WAYS_IN)
