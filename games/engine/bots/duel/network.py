"""A small neural network that says what each move is worth, in the points of `Stakes`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from games.engine.bots.arrays import Floats, Ints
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

TRAINED = Path(__file__).with_name("trained.npz")
# A move worth this many points less than another is made 1/e as often.
TEMPERATURE = 0.04


def _bet_features() -> Floats:
    """By bet and cards held of its rank: how high it is, and its tokens against those cards."""
    table = np.zeros((len(MOVES), COUNTS, len(TRACK) + (COUNTS - 1) * COUNTS), np.float32)
    for bet, held in np.ndindex(DRAW, COUNTS):
        table[bet, held, : RANK_OF[bet] + 1] = 0.5
        table[bet, held, len(TRACK) + (TOKENS_OF[bet] - 1) * COUNTS + held] = 1
    return table


_BET_FEATURES = _bet_features()


def features(positions: Positions, stakes: Stakes) -> Floats:
    """What the network is told of each position."""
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


@dataclass(frozen=True)
class Network:
    # The last row of each layer is its bias.
    layers: list[Floats]
    stakes: Stakes

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            outlook, *layers = arrays.values()
        return cls(layers, Stakes(outlook))

    def activations(self, positions: Positions) -> list[Floats]:
        """The input to each layer, and then the output."""
        signals = [features(positions, self.stakes)]
        for layer in self.layers:
            signal = signals[-1] @ layer[:-1]
            signal += layer[-1]
            if layer is not self.layers[-1]:
                np.maximum(signal, 0, out=signal)
            signals.append(signal)
        return signals

    def worth(self, positions: Positions) -> Floats:
        """Of each move. An illegal one is worth minus infinity."""
        return worth_in(self.activations(positions)[-1], positions)


def outputs_of(positions: Positions) -> Ints:
    """Each move has an output for every number of cards that could back it."""
    return positions.backing() + COUNTS * np.arange(len(MOVES))


def worth_in(output: Floats, positions: Positions) -> Floats:
    worth = np.take_along_axis(output, outputs_of(positions), axis=1)
    return np.where(positions.legal(), worth, -np.inf)


def mixed(worth: Floats, temperature: float | Floats = TEMPERATURE) -> Floats:
    """The chance of making each move."""
    weights: Floats = np.exp((worth - worth.max(axis=-1, keepdims=True)) / temperature)
    chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return chances
