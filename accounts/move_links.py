"""The link that moves a guest to another device.

Its digest is kept in the cache's table, which no backup holds, so no restore revives a link.
"""

import secrets

from django.core.cache import cache
from django.db import transaction

from accounts.models import Player
from accounts.tokens import digest_of

MINUTES_VALID = 10


def make(guest: Player) -> str:
    """The link's key, which cannot be shown again. Any earlier link stops working."""
    key = secrets.token_hex(16)
    cache.set(_slot(guest.pk), _digest(guest, key), MINUTES_VALID * 60)
    return key


def holder(guest_id: int, key: str) -> Player | None:
    guest = Player.objects.filter(pk=guest_id, is_active=True).first()
    return guest if guest and cache.get(_slot(guest_id)) == _digest(guest, key) else None


@transaction.atomic
def spend(guest_id: int, key: str) -> Player | None:
    """Of two requests at once, only the first to get the lock finds the link."""
    Player.objects.select_for_update(no_key=True).filter(pk=guest_id).first()
    if guest := holder(guest_id, key):
        cache.delete(_slot(guest_id))
    return guest


def _slot(guest_id: int) -> str:
    return f"move-link:{guest_id}"


def _digest(guest: Player, key: str) -> str:
    # Whatever ends the guest's sessions, such as choosing a password, so ends the link too.
    return digest_of(key + guest.password)
