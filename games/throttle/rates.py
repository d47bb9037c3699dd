"""How often each thing may be done."""

import math
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from games.matches.errors import TooMany
from games.throttle import buckets, keys

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


@dataclass(frozen=True)
class Rate:
    """`most` may come at once. The allowance then returns evenly, all of it in `seconds`."""

    what: str
    most: int
    seconds: int

    def spend(self, who: str, now: datetime) -> None:
        """Raises `TooMany`. What is refused costs nothing, so asking again does not prolong it."""
        if wait := math.ceil(self._pour(who, now, 1) / 1000):
            raise TooMany(f"That is too many {self.what}. Try again in {_roughly(wait)}.", wait)

    def give_back(self, who: str, now: datetime) -> None:
        self._pour(who, now, -1)

    def _pour(self, who: str, now: datetime, count: int) -> int:
        if not settings.RATE_LIMITS:
            return 0
        each = self.seconds * 1000 // self.most
        key, at = keys.key_for(self.what, who), int(now.timestamp() * 1000)
        return buckets.pour(key, at, count * each, self.most * each)


def _roughly(seconds: int) -> str:
    if seconds == 1:
        return "a second"
    return f"{seconds} seconds" if seconds <= 90 else f"{math.ceil(seconds / 60)} minutes"


API_CALLS = Rate("API calls", 2000, 40)
CALLS_ON_A_TURN = Rate("API calls on this turn", 20, 10)
CALLS_FOR_TURNS = Rate("API calls for your turns", 10, 10)
BAD_TOKENS = Rate("requests without a valid token", 120, _MINUTE)
PLAYERS_CONNECTIONS = Rate("new sockets", 300, _MINUTE)
STRANGERS_CONNECTIONS = Rate("new sockets from this address", 600, _MINUTE)
CHALLENGES = Rate("challenges", 20, _DAY)
ODDS = Rate("requests for odds", 120, _MINUTE)
REVIEWS = Rate("reviews", 60, 2 * _MINUTE)
REVIEWED_ROUNDS = Rate("rounds of reviews", 240, _MINUTE)
EXPORTS = Rate("downloads", 60, 2 * _MINUTE)
OWN_DATA = Rate("downloads of your data", 10, _HOUR)
ROSTERS = Rate("rosters", 300, _HOUR)
