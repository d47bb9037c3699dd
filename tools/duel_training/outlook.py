"""Measures the chance of winning the match from the start of each round."""

import numpy as np

from games.engine.bots.arrays import Ints
from games.engine.bots.duel.network import Network, mixed
from games.engine.bots.duel.stakes import MOST_HEALTH, Stakes
from games.rules.duel.game import ROUNDS
from tools.duel_training.play import dealt, play_out, sampled
from tools.duel_training.positions import Deals

_DEALS = 32


def remeasured(network: Network, weight: float, rng: np.random.Generator) -> Stakes:
    """Blends in the results of self-play, last round first: each rests on the one after it."""

    def player(positions: Deals, rows: Ints) -> Ints:
        return sampled(mixed(network.worth(positions)), rng)

    # The opener never has more health. Nobody is dealt into the first round after damage.
    own, other = np.add(np.triu_indices(MOST_HEALTH), 1)
    stakes = network.stakes
    for cards in range(1, ROUNDS):
        situations = np.column_stack(np.broadcast_arrays(cards, own, other, 1))
        positions = dealt(situations.repeat(_DEALS, axis=0), rng)
        edges = play_out(positions, (player, player), stakes.chances - 0.5)
        measured = 0.5 + edges.reshape(-1, _DEALS).mean(axis=1)
        outlook = stakes.outlook.copy()
        outlook[cards, own, other] += weight * (measured - outlook[cards, own, other])
        stakes = Stakes(outlook)
    return stakes
