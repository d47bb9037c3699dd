from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from accounts import guests
from accounts.requests import visitor
from accounts.site import last_known
from games.matches import heartbeat
from games.matches.queries import awaiting


def site(request: HttpRequest) -> dict[str, Any]:
    @cache
    def waiting_turns() -> list[str]:
        # Error pages can be rendered before the middleware has found the user.
        player = visitor(request) if hasattr(request, "user") else None
        return awaiting(player) if player else []

    return {
        "waiting_turns": waiting_turns,
        "is_rehearsal": heartbeat.rehearsal_seen.is_set(),
        "now": timezone.now(),
        "section": request.path.split("/")[1],
        "takes_guests": guests.are_allowed(),
        "requires_sign_in": last_known().requires_sign_in,
        "sends_mail": settings.SMTP is not None,
    }
