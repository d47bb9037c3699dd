"""What the network is told of a position. The other's hand is no part of it."""

import numpy as np

from games.engine.bots.arrays import Floats
from games.engine.bots.duel.positions import (
    COUNTS,
    DRAW,
    MOVES,
    NO_BET,
    RANK_OF,
    TOKENS_OF,
    Positions,
)
from games.engine.bots.duel.stakes import Stakes
from games.rules.duel.bets import TRACK
from games.rules.duel.game import ROUNDS


def _bet_features() -> Floats:
    """By bet and cards held of its rank: how high it is, and its tokens against those cards."""
    table = np.zeros((len(MOVES), COUNTS, len(TRACK) + (COUNTS - 1) * COUNTS), np.float32)
    for bet, held in np.ndindex(DRAW, COUNTS):
        table[bet, held, : RANK_OF[bet] + 1] = 0.5
        table[bet, held, len(TRACK) + (TOKENS_OF[bet] - 1) * COUNTS + held] = 1
    return table


_BET_FEATURES = _bet_features()


def features(positions: Positions, stakes: Stakes) -> Floats:
    count, bets = len(positions), positions.bets
    ranks = RANK_OF[bets]
    held = np.take_along_axis(positions.own, ranks, axis=1)
    sure_raises = (positions.backing() >= TOKENS_OF) & positions.legal()
    parts = [
        _BET_FEATURES[bets, held].reshape(count, -1),
        (ranks[:, 1:] == ranks[:, :1]) & (bets[:, 1:] != NO_BET),
        sure_raises[:, :DRAW],
        positions.situations[:, :1] == np.arange(1, ROUNDS + 1),
        positions.situations[:, -1:],
        stakes.points[tuple(positions.situations.T)].reshape(count, -1) / 4,
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)
