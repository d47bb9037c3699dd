"""The announcements that a club's channel has yet to hear."""

from datetime import datetime

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Club
from games.notifications import announcements
from games.notifications.letters import Entry, Letter
from games.notifications.models import GroupWebhook, Notice
from games.notifications.party_news import STALE_AFTER, Progress


def since_last_post(
    webhook: GroupWebhook, club: Club, now: datetime
) -> tuple[Letter | None, Progress]:
    """The oldest, since two may not fit in a post, and how far it brings the channel."""
    told = webhook.told or {}
    fresh = announcements.standing(club).filter(at__gte=max(webhook.set_at, now - STALE_AFTER))
    if entry := fresh.filter(pk__gt=told.get("announcement", [0])[0]).last():
        label, words = announcements.heading(club), announcements.as_text(entry)
        told = {"announcement": [entry.pk]}
    elif webhook.told is None:
        label, words = club.name, _("The club will post its announcements here.")
    else:
        return None, told
    link = settings.SITE_URL + club.get_absolute_url()
    return Letter([Entry(Notice.Kind.CLUB, label, "", link, None, [words])]), told
