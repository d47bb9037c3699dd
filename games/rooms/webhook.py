"""A room's channel in Discord or Slack, as its host sets it."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from games.matches.access import check_not_suspended
from games.notifications import group_webhooks
from games.notifications.models import Group
from games.rooms.access import lock_as_host


@transaction.atomic
def set_address(room_id: int, host: Player, url: str, now: datetime) -> None:
    """An empty address removes it."""
    group = Group(party_id=lock_as_host(room_id, host).party_id)
    if url:
        check_not_suspended(host, now)
        group_webhooks.set_address(group, url, host, now)
    else:
        group_webhooks.remove(group)
