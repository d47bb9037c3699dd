"""The bot of Reds, at every level."""

import random

from games.rules.reds.game import Reds

from games.rules.state import CALL, SeatView

_MISJUDGEMENT = 0.1


def choose(game: Reds, view: SeatView, rng: random.Random) -> str:
    """Calls, or makes the lowest raise: whichever is likelier to win a showdown."""
    lowest = game.legal_moves(view)[0]
    if view.standing_bid is None or lowest == CALL:
        return lowest
    call_wins = 1 - game.chance(view, view.standing_bid.code) + rng.gauss(0, _MISJUDGEMENT)
    return CALL if call_wins > game.chance(view, lowest) else lowest
