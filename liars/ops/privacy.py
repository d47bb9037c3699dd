"""/privacy, which takes its periods from the code that keeps to them."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.guest_middleware import LEAVER_AGE
from accounts.models import Player
from accounts.providers import connections
from games.engine.clocks import in_words
from games.rooms import pruning as rooms
from games.web.account.notice_settings import DEVICE_COOKIE_AGE
from liars.ops import idle_guests, pruning


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    periods = {
        "outbox": pruning.OUTBOX_AGE,
        "idle_guest": idle_guests.IDLE_AGE,
        "unused_guest": idle_guests.UNUSED_AGE,
        "idle_room": rooms.IDLE_AGE,
        "unused_room": rooms.UNUSED_AGE,
        "login": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "leaver": LEAVER_AGE,
        "longest_cookie": DEVICE_COOKIE_AGE,
    }
    context = {
        **{name: in_words(int(age.total_seconds())) for name, age in periods.items()},
        "has_guests": guests.are_allowed() or Player.objects.exclude(guest_name="").exists(),
        "providers": connections.offered().values(),
        "sends_pushes": bool(settings.PUSH_HOSTS),
        "has_webhooks": bool(settings.WEBHOOK_HOSTS),
    }
    return render(request, "site/privacy.html", context)
