"""A stand-in for a person at Liar's Poker. It knows the exact odds, and reads no bids."""

import random

from games.engine.bots.poker.position import Position
from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView

_BELIEVABLE = 0.5
_HOPELESS = 0.05
_BLUFF_RATE = 0.15
_BLUFF_REACH = 10


def choose(game: Poker, view: SeatView, rng: random.Random) -> str:
    position = Position(game, view)
    chances, raises = position.own, position.raises
    standing = 1 if position.standing is None else chances[position.standing]
    honest = raises[chances[raises] >= _BELIEVABLE].tolist()
    if standing < _HOPELESS or not len(raises) or (not honest and standing < _BELIEVABLE):
        return CALL
    if honest and rng.random() >= _BLUFF_RATE:
        return position.code(rng.choice(honest))
    bluffs = [bid for bid in raises[:_BLUFF_REACH] if _HOPELESS <= chances[bid] < _BELIEVABLE]
    return position.code(rng.choice(bluffs or honest or [raises[0]]))
