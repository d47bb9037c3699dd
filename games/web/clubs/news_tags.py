"""The part of a club's page that tells what has been announced, and what is coming."""

from typing import Any

from django import template
from django.utils import timezone

from accounts import audit
from accounts.models import Club
from games.clubs import events
from games.notifications import announcements

register = template.Library()
_ANNOUNCEMENTS_SHOWN, _EVENTS_SHOWN = 2, 4


@register.simple_tag
def news_of(club: Club) -> dict[str, Any]:
    newest = list(announcements.standing(club)[: _ANNOUNCEMENTS_SHOWN + 1])
    return {
        "lines": audit.with_names(newest[:_ANNOUNCEMENTS_SHOWN]),
        "has_earlier": len(newest) > _ANNOUNCEMENTS_SHOWN,
        "events": events.upcoming(club, timezone.now())[:_EVENTS_SHOWN],
    }
