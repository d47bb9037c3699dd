"""Keeps challenges from filling an inbox. One that is accepted was wanted, and does not count."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from games.limits.rates import CHALLENGES
from games.matches.errors import TooMany


def count(host: Player, guests: Sequence[Player], now: datetime) -> None:
    """All or none. A bot gets no mail about them."""
    people = [guest for guest in guests if not guest.is_bot]
    for index, guest in enumerate(people):
        try:
            CHALLENGES.spend(_pair(host.pk, guest), now)
        except TooMany as limit:
            for counted in people[:index]:
                forgive(host.pk, counted, now)
            problem = _("%(name)s has not accepted your last challenges.") % {"name": guest}
            raise TooMany(f"{problem} {limit}", limit.retry_after) from None


def forgive(host_id: int, guest: Player, now: datetime) -> None:
    CHALLENGES.give_back(_pair(host_id, guest), now)


def _pair(host_id: int, guest: Player) -> str:
    return f"{host_id}-{guest.pk}"
