"""While the site requires sign-in, a route is closed unless it is listed here."""

from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import ResolverMatch
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts import site
from accounts.models import Player
from accounts.requests import visitor
from games.matches.models import Seat
from games.tournaments.models import Invitation
from games.web.htmx import is_htmx

_OPEN = {
    # Signing in and up.
    *("account_login", "account_signup", "account_logout", "account_inactive", "mfa_authenticate"),
    *("account_email_verification_sent", "account_confirm_email"),
    *("account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
    *("provider_start", "socialaccount_signup"),
    *("discord_callback", "google_callback", "openid_connect_callback"),
    *("privacy", "terms", "display", "manifest", "service_worker", "healthz"),
    # Each of these checks a key of its own.
    *("unsubscribe", "club_link", "club_own_calendar", "move_in", "metrics"),
}


class SignInWall(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = cast(ResolverMatch, request.resolver_match)
        # The API asks for a token, and answers in its own words.
        is_open = route.view_name in _OPEN or route.app_name == "ninja"
        if is_open or not site.current().requires_sign_in:
            return None
        player = visitor(request)
        if _is_an_invitation(route) or (player and _lets_in(player, route)):
            return None
        # A part of a page is nothing to come back to. The page loads again, and comes here itself.
        if is_htmx(request):
            return HttpResponseClientRefresh()
        response = redirect_to_login(request.get_full_path())
        add_never_cache_headers(response)
        return response


def _is_an_invitation(route: ResolverMatch) -> bool:
    """With any other key, its page would still name the tournament."""
    if route.view_name != "tournament_invitation":
        return False
    link = {"tournament__slug": route.kwargs["slug"], "key": route.kwargs["key"]}
    return Invitation.objects.filter(**link).exists()


def _lets_in(player: Player, route: ResolverMatch) -> bool:
    """Somebody who was a guest before can finish their matches, and keep or delete their data."""
    if not player.is_guest:
        return True
    if match_id := route.kwargs.get("match_id"):
        return Seat.objects.filter(match=match_id, player=player).exists()
    return route.view_name == "home" or route.route.startswith("accounts/")
