"""How long a standing order or a forced move waits, so that it passes for a quick reply."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.utils.crypto import salted_hmac

from games.engine import clocks
from games.matches.models import Match, Seat
from games.matches.table_view import may_move_unasked

SHORTEST_SECONDS = 30
LONGEST_SECONDS = 30 * clocks.MINUTE
_LARGEST_SHARE_OF_THE_CLOCK = 1 / 20


def of(match: Match, seats: Sequence[Seat]) -> timedelta:
    """From the start of the running turn. Bots guess nothing, so against them there is none."""
    people = sum(bool(seat.player_id and not seat.place) for seat in seats)
    is_needed = people > 1 and clocks.is_correspondence(match.seconds_per_move)
    if not (is_needed and match.turn is not None and may_move_unasked(seats[match.turn], match)):
        return timedelta(0)
    longest = min(LONGEST_SECONDS, match.seconds_per_move * _LARGEST_SHARE_OF_THE_CLOCK)
    # The secret key draws it, so every worker finds the same delay and no player can.
    draw = random.Random(salted_hmac("order-delay", f"{match.pk} {match.version}").digest())
    # As with people, short waits are commoner than long ones.
    delay = timedelta(seconds=SHORTEST_SECONDS * (longest / SHORTEST_SECONDS) ** draw.random())
    if match.stage_deadline and match.turn_started_at:
        # The move has to be in before the match is adjudicated.
        return max(min(delay, (match.stage_deadline - match.turn_started_at) / 2), timedelta(0))
    return delay
