"""Keeps guests signed in, and out of whatever needs an account."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from accounts.requests import visitor

_Handler = Callable[[HttpRequest], HttpResponse]

RENEW_AFTER = timedelta(days=1)
_RENEWED_AT = "renewed_at"
_LEAVER_COOKIE = "signed_out"
LEAVER_AGE = timedelta(days=30)


class RefuseGuests(MiddlewareMixin):
    """At every view that needs a player, unless it is marked `guests_welcome`."""

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        player = visitor(request)
        if not (player and player.is_guest and _needs_an_account(request, view)):
            return None
        context = {"then": request.get_full_path() if request.method == "GET" else None}
        response = render(request, "errors/needs_account.html", context, status=403)
        add_never_cache_headers(response)
        return response


def _needs_an_account(request: HttpRequest, view: Any) -> bool:
    match = cast(ResolverMatch, request.resolver_match)
    if match.app_name == "admin":
        # Its other pages send everybody but the staff to this one.
        return match.url_name == "login"
    if match.route.startswith("accounts/2fa/"):
        # Some of these have a guard of allauth's own. The one left open is a step of signing in.
        return match.route != "accounts/2fa/authenticate/"
    # `login_required` leaves this on a view, for middleware to read.
    return hasattr(view, "login_url") and not hasattr(view, "welcomes_guests")


def renew_guests(get_response: _Handler) -> _Handler:
    """A guest has no other way in. Saving the session gives it, and its cookie, a new year."""

    def middleware(request: HttpRequest) -> HttpResponse:
        player, now = visitor(request), timezone.now()
        if player and player.is_guest:
            renewed_at = request.session.get(_RENEWED_AT, 0)
            if now.timestamp() - renewed_at > RENEW_AFTER.total_seconds():
                request.session[_RENEWED_AT] = now.timestamp()
                # Pruning goes by it.
                Player.objects.filter(pk=player.pk).update(last_login=now)
        return get_response(request)

    return middleware


@receiver(user_logged_in)
def _note_sign_in(request: HttpRequest, user: Player, **more: Any) -> None:
    if user.is_guest:
        request.session[_RENEWED_AT] = timezone.now().timestamp()


def remember_leavers(get_response: _Handler) -> _Handler:
    """So that nobody sheds a suspension or a block by signing out and coming back as a guest."""

    def middleware(request: HttpRequest) -> HttpResponse:
        player = visitor(request)
        # Read now, since deleting a row clears its key.
        key = player and player.pk
        response = get_response(request)
        if key and SESSION_KEY not in request.session:
            response.set_signed_cookie(
                _LEAVER_COOKIE,
                str(key),
                max_age=LEAVER_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
        return response

    return middleware


def last_leaver(request: HttpRequest) -> Player | None:
    """Whoever signed out of this browser last, if that was lately."""
    key = request.get_signed_cookie(_LEAVER_COOKIE, None, max_age=LEAVER_AGE)
    return Player.objects.filter(pk=key).first() if key else None
