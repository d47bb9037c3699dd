"""A beginner's opponent: it aims for a likely hit, looks no move ahead and sometimes bluffs."""

import random

from games.rules.duel.bets import parse_bet
from games.rules.duel.game import Duel
from games.rules.state import CALL, SeatView

_MISJUDGEMENT = 0.25
_BLUFF_RATE = 0.15
_BLUFF_REACH = 9
# Whoever draws fires first, which makes standing pat worth a little more than its damage.
_FIRST_SHOT = 0.2


def choose(game: Duel, view: SeatView, rng: random.Random) -> str:
    moves = game.legal_moves(view)
    raises = [move for move in moves if move != CALL]
    if not raises:
        return CALL
    if rng.random() < _BLUFF_RATE:
        return rng.choice([code for code in raises[:_BLUFF_REACH] if code[0] != "3"] or raises)
    worth = {code: _expected_damage(game, view, code) for code in raises}
    if CALL in moves:
        worth[CALL] = _expected_damage(game, view, view.bids[-2].code) + _FIRST_SHOT
    return max(worth, key=lambda move: worth[move] + rng.gauss(0, _MISJUDGEMENT))


def _expected_damage(game: Duel, view: SeatView, code: str) -> float:
    return parse_bet(code).tokens * float(game.chance(view, code))
