"""A stand-in for a person at Liar's Poker. It knows the exact odds, and reads no bids."""

import random

from games.engine.length.poker.beliefs import BELIEVABLE, believed
from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView

_HOPELESS = 0.05
_BLUFF_RATE = 0.15
_BLUFF_REACH = 10


def choose(game: Poker, view: SeatView, rng: random.Random) -> str:
    known, in_play = (*(view.hand or ()), *view.board), view.cards_in_play

    def chance(code: str) -> float:
        return float(game.chance(view, code))

    standing = chance(view.standing_bid.code) if view.standing_bid else 1
    if standing < _HOPELESS:
        return CALL
    raises = [move for move in game.legal_moves(view) if move != CALL]
    beliefs = believed(known, in_play, game.wild_twos)
    honest = [code for code in raises if code in beliefs]
    if not raises or (not honest and standing < BELIEVABLE):
        return CALL
    if honest and rng.random() >= _BLUFF_RATE:
        return rng.choice(honest)
    bluffs = [code for code in raises[:_BLUFF_REACH] if _HOPELESS <= chance(code) < BELIEVABLE]
    return rng.choice(bluffs or honest or raises[:1])
