"""Turns a notice into a mail. It works from a view without cards, so it can leak none."""

from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.queries import verified_address
from games.matches.errors import NotFound
from games.matches.queries import table_for
from games.notifications.models import Notice


def compose(notice: Notice, now: datetime) -> EmailMessage | None:
    """None if the notice is no longer true, or there is nobody to send it to."""
    player = notice.player
    if player is None or notice.match_id is None:
        return _mail(notice.address, notice.subject, notice.body)
    address = verified_address(player)
    if address is None or not player.is_active:
        return None
    try:
        table = table_for(notice.match_id, player)
    except NotFound:
        return None
    awaited = table.your_turn or table.you_are_challenged
    if not awaited or table.version != notice.version or (table.deadline or now) <= now:
        return None
    link = settings.SITE_URL + reverse("table", args=[table.id])
    with timezone.override(player.time_zone):
        text = render_to_string(
            f"mail/{notice.kind}.txt", {"table": table, "link": link, "now": now}
        )
    subject, body = text.strip().split("\n", 1)
    return _mail(address, subject, body.strip())


def _mail(address: str, subject: str, body: str) -> EmailMessage:
    return EmailMessage(
        subject, f"{body}\n", to=[address], headers={"Auto-Submitted": "auto-generated"}
    )
