"""Leaky buckets, each kept as the millisecond at which it will have drained."""

import threading
from collections import OrderedDict

from django.conf import settings

from liars.lib import redis_link

# Past this the bucket that was least recently used is forgotten.
MOST_IN_PROCESS = 20_000

# The same sum as `_pour_here`. It is sent whole, so that a restarted Redis costs no second trip.
# Not translated: Lua.
_POUR = """
local now, amount, size = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local level = math.min(size, math.max(0, (redis.call('GET', KEYS[1]) or 0) - now))
local wait = math.max(0, level + amount - size)
if wait == 0 then level = level + amount end
redis.call('SET', KEYS[1], string.format('%d', now + level), 'PX', size)
return wait
"""

_drained_at: OrderedDict[str, int] = OrderedDict()
_lock = threading.Lock()


def pour(key: str, now: int, amount: int, size: int) -> int:
    """0 if the amount fitted, or else how long until it will. All are in milliseconds."""
    if settings.REDIS_URL:
        wait = redis_link.attempt(
            lambda: redis_link.client().eval(_POUR, 1, key, now, amount, size)
        )
        if wait is not None:
            return int(wait)
    return _pour_here(key, now, amount, size)


def _pour_here(key: str, now: int, amount: int, size: int) -> int:
    with _lock:
        # Never over full, or a clock that was set back would lock somebody out.
        level = min(size, max(0, _drained_at.get(key, 0) - now))
        wait = max(0, level + amount - size)
        _drained_at[key] = now + level + (0 if wait else amount)
        _drained_at.move_to_end(key)
        if len(_drained_at) > MOST_IN_PROCESS:
            _drained_at.popitem(last=False)
    return wait
