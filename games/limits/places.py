"""How many sockets each visitor has open. A place lapses unless its process renews it."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import ngettext

from games.limits import keys
from games.matches.errors import TooMany
from liars.lib import redis_link

MOST_FOR_A_PLAYER = 100
MOST_FOR_AN_ADDRESS = 300
RENEW_SECONDS = 30
LIFETIME_SECONDS = 75

# Not translated: Lua.
_TAKE = """
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[1])
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[4]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[1] + ARGV[2], ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return 1
"""
# Not translated: Lua.
_RENEW = """
for index, key in ipairs(KEYS) do
  redis.call('ZADD', key, ARGV[1] + ARGV[2], ARGV[index + 2])
  redis.call('EXPIRE', key, ARGV[2])
end
"""

# This process's own, which are all that count without Redis.
_here: defaultdict[str, set[str]] = defaultdict(set)
_lock = threading.Lock()


class Place(NamedTuple):
    key: str
    socket: str


def take(who: str, socket: str, most: int, now: datetime) -> Place | None:
    """Raises `TooMany`. None while limits are off."""
    if not settings.RATE_LIMITS:
        return None
    place = Place(keys.key_for("sockets", who), socket)
    with _lock:
        _here[place.key].add(socket)
        has_room = len(_here[place.key]) <= most
    if has_room and _run(_TAKE, [place.key], now, socket, most) != 0:
        return place
    _forget(place)
    refusal = ngettext(
        "You have %(count)d socket open already. Close it first.",
        "You have %(count)d sockets open already. Close one first.",
        most,
    )
    raise TooMany(refusal % {"count": most}, RENEW_SECONDS)


def renew(places: Sequence[Place], now: datetime) -> None:
    """Also puts back those that Redis has lost, or never heard of."""
    _run(_RENEW, [place.key for place in places], now, *(place.socket for place in places))


def give_up(place: Place) -> None:
    _forget(place)
    if settings.REDIS_URL:
        redis_link.attempt(lambda: redis_link.client().zrem(*place))


def _forget(place: Place) -> None:
    with _lock:
        _here[place.key].discard(place.socket)
        if not _here[place.key]:
            del _here[place.key]


def _run(script: str, names: Sequence[str], now: datetime, *more: str | int) -> object:
    if not settings.REDIS_URL:
        return None
    given = (*names, int(now.timestamp()), LIFETIME_SECONDS, *more)
    return redis_link.attempt(lambda: redis_link.client().eval(script, len(names), *given))
