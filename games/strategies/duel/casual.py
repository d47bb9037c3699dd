"""A crowd of players who go by their own cards, from the careful to the wild.

They stand for people: without them, a bet that the network never makes would tell it nothing.
"""

from math import comb

import numpy as np

from games.rules.duel.game import COPIES, ROUNDS, Duel
from games.strategies.duel.network import mixed
from games.strategies.duel.positions import COUNTS, DRAW, MOVES, TOKENS_OF, Positions
from games.strategies.duel.stakes import Floats


def _expected_damage() -> Floats:
    """By cards in each hand, tokens bet and cards held of the rank."""
    table = np.zeros((ROUNDS + 1, COUNTS, COUNTS), np.float32)
    for cards, tokens, held in np.ndindex(table.shape):
        unseen, outs = len(Duel.deck) - cards, COPIES - held
        hits = sum(
            comb(outs, found) * comb(unseen - outs, cards - found)
            for found in range(max(0, tokens - held), min(outs, cards) + 1)
        )
        table[cards, tokens, held] = tokens * hits / comb(unseen, cards)
    return table


# Of all the opponents that the bot expects. The rest play as it does.
CASUAL_SHARE = 0.4
_DAMAGE = _expected_damage()
_HEIGHT = np.linspace(0, 1, len(MOVES), dtype=np.float32) ** 2


def random_habits(count: int, rng: np.random.Generator) -> Floats:
    """For each player: a liking for high bets, a liking for drawing, and carelessness."""
    habits = [
        rng.uniform(-0.3, 1, count),
        rng.uniform(-0.2, 0.8, count),
        np.geomspace(0.03, 1, 100)[rng.integers(100, size=count)],
    ]
    return np.column_stack(habits).astype(np.float32)


def casual_chances(positions: Positions, habits: Floats) -> Floats:
    """The chance of making each move."""
    climbing, drawing, carelessness = habits.T
    tokens = np.tile(TOKENS_OF, (len(positions), 1))
    tokens[:, DRAW] = TOKENS_OF[positions.bets[:, 1]]
    liking = climbing[:, None] * _HEIGHT
    liking[:, DRAW] = drawing
    worth = _DAMAGE[positions.situations[:, :1], tokens, positions.backing()] + liking
    return mixed(np.where(positions.legal(), worth, -np.inf), carelessness[:, None])
