"""How often each thing may be done.

Each allowance is a leaky bucket, stored as the millisecond at which it will have drained. Redis
holds the buckets for all processes. Without it, or while it is down, each process holds its own.
"""

import math
import threading
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self, cast

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from redis.client import Pipeline

from games.engine import clocks
from games.limits import keys
from games.matches.errors import TooMany
from liars.lib import redis_link
from liars.lib.digests import digest

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_NETWORK_FACTOR = 5

# When it is full, it forgets the buckets that were least recently used.
_local_buckets = LocMemCache("rates", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 20_000}})
_local_lock = threading.Lock()


@dataclass(frozen=True)
class Rate:
    """`most` may come at once. The allowance then returns evenly, all of it in `seconds`."""

    # In English, since it also names the count.
    refusal: str
    most: int
    seconds: int

    def spend(self, who: str, now: datetime) -> None:
        """Raises `TooMany`. What is refused costs nothing, so asking again does not prolong it."""
        if wait := math.ceil(self._pour(who, now, 1) / 1000):
            raise TooMany(f"{_(self.refusal)} {_when_to_retry(wait)}", wait)

    def give_back(self, who: str, now: datetime) -> None:
        self._pour(who, now, -1)

    def for_a_network(self) -> Self:
        """Many people may share an address. More may come at once, and it returns no faster."""
        return replace(
            self, most=self.most * _NETWORK_FACTOR, seconds=self.seconds * _NETWORK_FACTOR
        )

    def _pour(self, who: str, now: datetime, count: int) -> int:
        """Returns 0 if so many fitted in the bucket, or else the milliseconds until they will."""
        if not settings.RATE_LIMITS:
            return 0
        key, at = keys.key_for(digest(self.refusal), who), int(now.timestamp() * 1000)
        each = self.seconds * 1000 // self.most
        amount, size = count * each, self.most * each

        def poured(drained_at: int) -> tuple[int, int]:
            # Never over full, or a clock that was set back would lock somebody out.
            level = min(size, max(0, drained_at - at))
            wait = max(0, level + amount - size)
            return at + level + (0 if wait else amount), wait

        def in_redis(transaction: Pipeline) -> int:
            drained_at, wait = poured(int(cast(bytes | None, transaction.get(key)) or 0))
            transaction.multi()
            transaction.set(key, drained_at, px=size)
            return wait

        if settings.REDIS_URL and (wait := redis_link.update(key, in_redis)) is not None:
            return wait
        with _local_lock:
            drained_at, wait = poured(_local_buckets.get(key, 0))
            _local_buckets.set(key, drained_at)
        return wait


def _when_to_retry(seconds: int) -> str:
    # Rounded up, so that a try at that time succeeds.
    rounded = seconds if seconds < _MINUTE else math.ceil(seconds / _MINUTE) * _MINUTE
    return _("Try again in %(duration)s.") % {"duration": clocks.in_words(rounded)}


API_CALLS = Rate(gettext_noop("That is too many API calls."), 2000, 40)
CALLS_ON_A_TURN = Rate(gettext_noop("That is too many API calls on this turn."), 20, 10)
CALLS_FOR_TURNS = Rate(gettext_noop("That is too many API calls for your turns."), 10, 10)
BAD_TOKENS = Rate(gettext_noop("That is too many requests without a valid token."), 120, _MINUTE)
PLAYERS_CONNECTIONS = Rate(gettext_noop("That is too many new sockets."), 300, _MINUTE)
STRANGERS_CONNECTIONS = Rate(
    gettext_noop("That is too many new sockets from this address."), 600, _MINUTE
)
CHALLENGES = Rate(gettext_noop("That is too many challenges."), 20, _DAY)
ODDS = Rate(gettext_noop("That is too many requests for odds."), 120, _MINUTE)
REVIEWS = Rate(gettext_noop("That is too many reviews."), 60, 2 * _MINUTE)
REVIEWED_ROUNDS = Rate(gettext_noop("That is too many rounds of reviews."), 240, _MINUTE)
EXPORTS = Rate(gettext_noop("That is too many downloads."), 60, 2 * _MINUTE)
OWN_DATA = Rate(gettext_noop("That is too many downloads of your data."), 10, _HOUR)
ROSTERS = Rate(gettext_noop("That is too many rosters."), 300, _HOUR)
# For one address. Each lets a room of 100 in together, mistakes included.
SIGN_UPS = Rate(gettext_noop("That is too many sign-ups from this network."), 300, 15 * _MINUTE)
SIGN_INS = Rate(gettext_noop("That is too many sign-ins from this network."), 400, 800)
PASSWORD_RESETS = Rate(
    gettext_noop("That is too many password resets from this network."), 200, 10 * _MINUTE
)
NEW_GUESTS = Rate(gettext_noop("That is too many new guests from this network."), 120, 2 * _HOUR)
RENAMES = Rate(gettext_noop("That is too many changes of name."), 10, _HOUR)
# The codes that confirm a guest's address.
GUESTS_CODES = Rate(gettext_noop("You have asked for too many codes."), 5, _DAY)
NETWORKS_CODES = Rate(gettext_noop("That is too many codes from this network."), 60, _DAY)
CODES_TO_AN_ADDRESS = Rate(gettext_noop("That address has had too many codes."), 5, _DAY)
CODE_GUESSES = Rate(gettext_noop("That is too many tries at the code."), 10, _HOUR)
ROOMS = Rate(gettext_noop("That is too many new rooms."), 30, _DAY)
CLUB_JOINS = Rate(gettext_noop("That is too many tries at joining a club."), 30, _DAY)
ROOM_GUESSES = Rate(gettext_noop("That is too many wrong codes from this network."), 60, 6 * _HOUR)
DEALS = Rate(gettext_noop("That is too many deals."), 60, _HOUR)
