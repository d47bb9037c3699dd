"""A crowd of players who go by their own cards, from the careful to the wild.

They stand for people: without them, a bet that the network never makes would tell it nothing.
"""

import numpy as np

from games.engine.bots.arrays import Floats
from games.engine.bots.duel.network import mixed
from games.engine.bots.duel.positions import DRAW, MOVES, Positions, expected_damage

# Of the network's opponents in training. The rest are the network itself.
CASUAL_SHARE = 0.4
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
    liking = climbing[:, None] * _HEIGHT
    liking[:, DRAW] = drawing
    worth = expected_damage(positions) + liking
    return mixed(np.where(positions.legal(), worth, -np.inf), carelessness[:, None])
