"""Who sits where when a match starts. A player's hours are worked out here, and kept nowhere."""

import random
from collections.abc import Sequence
from datetime import datetime

from accounts.models import Player
from games.engine import clocks, seat_order
from games.matches.models import Event, Match, Seat

RECENT_MOVES = 300
# Fewer go round in only one order.
_FEWEST_TO_ORDER = 3


def in_order(match: Match, seats: Sequence[Seat], now: datetime, rng: random.Random) -> list[Seat]:
    """By the players' usual hours at a casual table on a slow clock, and otherwise by lot."""
    is_casual = not (match.rated or match.refereed)
    is_slow = clocks.is_correspondence(match.seconds_per_move)
    if not (is_casual and is_slow and len(seats) >= _FEWEST_TO_ORDER):
        return rng.sample(seats, len(seats))
    hours = [_hours_of(seat.player, now) for seat in seats]
    return [seats[index] for index in seat_order.quickest_order(hours, rng)]


def _hours_of(player: Player | None, now: datetime) -> seat_order.Hours | None:
    if player is None or player.is_bot:
        return None
    # A standing order's move has no replier.
    moves = Event.objects.filter(replier=player).order_by("-at").values_list("at", flat=True)
    # A guest is in UTC until they ask for mail, which says nothing of where they live.
    zone = None if player.is_guest and player.time_zone == "UTC" else player.time_zone
    return seat_order.usual_hours(list(moves[:RECENT_MOVES]), zone, now)
