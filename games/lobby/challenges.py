"""Keeps challenges from filling an inbox. One that is accepted was wanted, and does not count."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from games.limits.rates import CHALLENGES
from games.matches.errors import TooMany


def count(host: Player, challenged: Sequence[Player], now: datetime) -> None:
    """All or none. A bot gets no mail about them."""
    people = [other for other in challenged if not other.is_bot]
    for index, other in enumerate(people):
        try:
            CHALLENGES.spend(_pair(host.pk, other), now)
        except TooMany as limit:
            for counted in people[:index]:
                forgive(host.pk, counted, now)
            problem = _("%(name)s has not accepted your last challenges.") % {"name": other}
            raise TooMany(f"{problem} {limit}", limit.retry_after) from None


def forgive(host_id: int, other: Player, now: datetime) -> None:
    CHALLENGES.give_back(_pair(host_id, other), now)


def _pair(host_id: int, other: Player) -> str:
    return f"{host_id}-{other.pk}"
