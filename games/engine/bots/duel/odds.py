"""The exact odds on a seat's own cards, for many positions at once."""

import numpy as np

from games.engine.bots.arrays import Floats
from games.engine.bots.duel.positions import COUNTS, DRAW, TOKENS_OF, Positions
from games.rules.duel.game import ROUNDS
from games.rules.duel.odds import hit_chance


def _damage_table() -> Floats:
    """By cards in each hand, tokens bet and cards held of the rank."""
    table = np.zeros((ROUNDS + 1, COUNTS, COUNTS), np.float32)
    for cards, tokens, held in np.ndindex(table.shape):
        table[cards, tokens, held] = float(tokens * hit_chance(tokens, held, cards, cards))
    return table


_DAMAGE = _damage_table()


def expected_damage(positions: Positions) -> Floats:
    """Of the shot that each move leaves the seat with. It reads no bets."""
    tokens = np.tile(TOKENS_OF, (len(positions), 1))
    tokens[:, DRAW] = TOKENS_OF[positions.bets[:, 1]]
    damage: Floats = _DAMAGE[positions.situations[:, :1], tokens, positions.backing()]
    return damage
