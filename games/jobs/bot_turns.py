"""Makes a bot's move, through the same door as anyone's."""

import contextlib
import random
from datetime import datetime

from games.engine import bots
from games.matches import turns
from games.matches.announce import wake
from games.matches.errors import StaleVersion
from games.matches.models import Match
from games.matches.seat_view import bot_view


def wake_for(match: Match) -> None:
    """Bots that play on among themselves queue apart from those that a person waits for."""
    person_waits = match.seats.filter(player__isnull=False, place=None).exists()
    wake(
        "games.jobs.tasks.move_bot" if person_waits else "games.jobs.tasks.move_unawaited_bot",
        match.pk,
    )


def take_turn(match_id: str, now: datetime, rng: random.Random) -> None:
    """Does nothing unless a bot is to move, so it is safe to run twice."""
    match = Match.objects.get(pk=match_id)
    turn = bot_view(match)
    if turn is None:
        return
    version, level, view = turn
    assert view.seat is not None
    move = bots.choose_move(level, match.set_up_game(), view, rng)
    with contextlib.suppress(StaleVersion):
        turns.move_for_seat(match_id, view.seat, version, move, now)
