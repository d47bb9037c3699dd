"""How long a standing order or a forced move waits, so that it passes for a quick reply."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.utils.crypto import salted_hmac

from games.engine import clocks
from games.matches import deadlines
from games.matches.models import Match, Seat
from games.matches.table_view import may_move_unasked

SHORTEST_SECONDS = 30
LONGEST_SECONDS = 30 * clocks.MINUTE
_LARGEST_SHARE_OF_THE_CLOCK = 1 / 20
# Whoever has answered one round is at the table, and soon answers the next.
SECONDS_WITHIN_A_TURN = (3, 20)


def of(match: Match, seats: Sequence[Seat]) -> timedelta:
    """From when its round came up. Bots guess nothing, so against them there is none."""
    people = sum(bool(seat.player_id and not seat.place) for seat in seats)
    is_needed = people > 1 and clocks.is_correspondence(match.seconds_per_move)
    if not (is_needed and match.turn is not None and may_move_unasked(seats[match.turn], match)):
        return timedelta(0)
    shortest = SHORTEST_SECONDS
    longest = min(LONGEST_SECONDS, match.seconds_per_move * _LARGEST_SHARE_OF_THE_CLOCK)
    if match.version > match.turn_version:
        shortest, longest = SECONDS_WITHIN_A_TURN
    # The secret key draws it, so every worker finds the same delay and no player can.
    draw = random.Random(salted_hmac("order-delay", f"{match.pk} {match.version}").digest())
    # As with people, short waits are commoner than long ones.
    delay = timedelta(seconds=shortest * (longest / shortest) ** draw.random())
    if match.stage_deadline:
        # The move has to be in before the match is adjudicated.
        left = match.stage_deadline - deadlines.round_came_up_at(match)
        return max(min(delay, left / 2), timedelta(0))
    return delay
