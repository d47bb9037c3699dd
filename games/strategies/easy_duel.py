"""A beginner's opponent: it aims for a likely hit, looks no move ahead and sometimes bluffs."""

import random
from math import comb

from games.rules.duel.bets import Bet, parse_bet
from games.rules.duel.game import Duel
from games.rules.state import CALL, SeatView

_COPIES = 3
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
    worth = {code: _expected_damage(game, view, parse_bet(code)) for code in raises}
    if CALL in moves:
        worth[CALL] = _expected_damage(game, view, parse_bet(view.bids[-2].code)) + _FIRST_SHOT
    return max(worth, key=lambda move: worth[move] + rng.gauss(0, _MISJUDGEMENT))


def _expected_damage(game: Duel, view: SeatView, bet: Bet) -> float:
    hand = view.hand or ()
    held = sum(card[0] == bet.rank for card in hand)
    unseen, hidden, outs = len(game.deck) - len(hand), len(hand), _COPIES - held
    hits = sum(
        comb(outs, found) * comb(unseen - outs, hidden - found)
        for found in range(max(0, bet.tokens - held), min(outs, hidden) + 1)
    )
    return bet.tokens * hits / comb(unseen, hidden)
