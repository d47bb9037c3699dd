"""The cap on a visitor's open sockets. Each holds a slot, which lapses unless it is renewed."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import ngettext
from redis.client import Pipeline

from games.limits import keys
from games.matches.errors import TooMany
from liars.lib import redis_link

MOST_FOR_A_PLAYER = 100
MOST_FOR_AN_ADDRESS = 300
RENEW_SECONDS = 30
LIFETIME_SECONDS = 75

# The slots that this process holds. Without Redis, only these count.
_here: defaultdict[str, set[str]] = defaultdict(set)
_lock = threading.Lock()


class SocketSlot(NamedTuple):
    # In Redis, a sorted set of the visitor's sockets, scored by when each lapses.
    key: str
    socket: str


def take(who: str, socket: str, most: int, now: datetime) -> SocketSlot | None:
    """Raises `TooMany`. Returns None while limits are off."""
    if not settings.RATE_LIMITS:
        return None
    slot = SocketSlot(keys.key_for("sockets", who), socket)
    with _lock:
        _here[slot.key].add(socket)
        has_room = len(_here[slot.key]) <= most
    if has_room and _count_in_redis(slot, now) <= most:
        return slot
    give_up(slot)
    refusal = ngettext(
        "You have %(count)d socket open already. Close it first.",
        "You have %(count)d sockets open already. Close one first.",
        most,
    )
    raise TooMany(refusal % {"count": most}, RENEW_SECONDS)


def renew(slots: Sequence[SocketSlot], now: datetime) -> None:
    """Also puts back the slots that Redis has lost, or never heard of."""
    if settings.REDIS_URL:
        redis_link.attempt(_storing(slots, now).execute)


def give_up(slot: SocketSlot) -> None:
    with _lock:
        _here[slot.key].discard(slot.socket)
        if not _here[slot.key]:
            del _here[slot.key]
    if settings.REDIS_URL:
        redis_link.attempt(lambda: redis_link.client().zrem(*slot))


def _count_in_redis(slot: SocketSlot, now: datetime) -> int:
    """Adds the slot, and counts the visitor's in all processes. 0 if Redis cannot say."""
    if not settings.REDIS_URL:
        return 0
    transaction = _storing([slot], now)
    transaction.zremrangebyscore(slot.key, "-inf", now.timestamp())
    transaction.zcard(slot.key)
    answers = redis_link.attempt(transaction.execute)
    return answers[-1] if answers else 0


def _storing(slots: Sequence[SocketSlot], now: datetime) -> Pipeline:
    transaction = redis_link.client().pipeline()
    for key, socket in slots:
        transaction.zadd(key, {socket: now.timestamp() + LIFETIME_SECONDS})
        transaction.expire(key, LIFETIME_SECONDS)
    return transaction
