"""A room's channel in Discord or Slack, as its host sets it and sees it."""

from datetime import datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from django.db import transaction

from accounts.models import Player
from games.matches.access import check_not_suspended
from games.notifications import party_webhooks
from games.notifications.models import Message, PartyWebhook
from games.rooms.access import lock_as_host
from games.rooms.models import Room


class WebhookState(NamedTuple):
    # Such as "discord.com", or empty if none is set. The rest of the address is a secret.
    service: str
    # Why the last post to be tried did not arrive, if it did not.
    problem: str


@transaction.atomic
def set_address(room_id: int, host: Player, url: str, now: datetime) -> None:
    """An empty address removes it."""
    room = lock_as_host(room_id, host)
    if url:
        check_not_suspended(host, now)
        party_webhooks.set_address(room.party_id, url, now)
    else:
        party_webhooks.remove(room.party_id)


def state_of(room: Room) -> WebhookState:
    url = PartyWebhook.objects.filter(party=room.party_id).values_list("url", flat=True).first()
    tried = Message.objects.filter(party=room.party_id, attempts__gt=0).order_by("pk")
    problem = tried.values_list("problem", flat=True).last()
    return WebhookState(urlsplit(url or "").hostname or "", problem or "")
