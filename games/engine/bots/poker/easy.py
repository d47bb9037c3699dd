"""A beginner's opponent: it misjudges the odds a little, reads no bids and sometimes bluffs."""

import random

from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView

_MISJUDGEMENT = 0.1
_BENEFIT_OF_THE_DOUBT = 0.2
_COMFORTABLE = 0.6
_BLUFF_RATE = 0.15
_BLUFF_REACH = 10
_CHEAPEST_CONSIDERED = 120
_OTHERS_CONSIDERED = 60


def choose(game: Poker, view: SeatView, rng: random.Random) -> str:
    raises = [move for move in game.legal_moves(view) if move != CALL]
    if not raises:
        return CALL

    def chance(code: str) -> float:
        return float(game.chance(view, code))

    dearer = raises[_CHEAPEST_CONSIDERED:]
    considered = raises[:_CHEAPEST_CONSIDERED] + rng.sample(
        dearer, min(len(dearer), _OTHERS_CONSIDERED)
    )
    chances = {code: chance(code) for code in considered}
    safest = max(chances, key=chances.__getitem__)

    # It never calls a bid that its own cards prove.
    if view.standing_bid and (standing := chance(view.standing_bid.code)) < 1:
        call_wins = 1 - standing - _BENEFIT_OF_THE_DOUBT + rng.gauss(0, _MISJUDGEMENT)
        if standing == 0 or call_wins > chances[safest]:
            return CALL
    bluffs = [code for code in raises[:_BLUFF_REACH] if 0 < chances[code] < _COMFORTABLE]
    if bluffs and rng.random() < _BLUFF_RATE:
        return rng.choice(bluffs)
    return rng.choice([code for code in chances if chances[code] >= _COMFORTABLE] or [safest])
