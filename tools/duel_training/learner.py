"""Fits the network to what its moves turned out to be worth."""

from itertools import pairwise

import numpy as np

from games.engine.bots.arrays import Floats
from games.engine.bots.duel.network import Network, outputs_of
from games.engine.bots.duel.positions import COUNTS, DRAW, MOVES, TOKENS_OF
from games.engine.bots.duel.stakes import Stakes
from tools.duel_training.lessons import Lesson

_HIDDEN = (128, 128)
# The luck of the deal moves all of a position's results together, and says little of the choice.
_SHARED_ERROR_WEIGHT = 0.15
_MOMENTUM, _MEMORY = 0.9, 0.995


def _kinships() -> Floats:
    """Groups of outputs that learn together, so that a lesson on one rank helps on the others."""
    move, held = np.indices((len(MOVES), COUNTS)).reshape(2, -1)
    kind = TOKENS_OF[move] * COUNTS + held
    same_kind = kind == np.unique(kind)[:, None]
    groups = [
        np.eye(len(move)) / 2,
        (move == np.unique(move)[:, None]) / 2,
        same_kind,
        same_kind * (2 * move / DRAW - 1),
        np.ones((1, len(move))),
    ]
    return np.concatenate(groups, dtype=np.float32)


_KINSHIPS = _kinships()


class Learner:
    """Gradient descent by Adam."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        self._weights = [
            rng.normal(0, before**-0.5, (before + 1, after)).astype(np.float32)
            for before, after in pairwise((inputs, *_HIDDEN))
        ]
        self._weights.append(np.zeros((_HIDDEN[-1] + 1, len(_KINSHIPS)), np.float32))
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]

    def network(self, stakes: Stakes) -> Network:
        *hidden, last = self._weights
        return Network([*(weights.copy() for weights in hidden), last @ _KINSHIPS], stakes)

    def learn(self, lesson: Lesson, stakes: Stakes, rate: float) -> None:
        slopes = gradients(self.network(stakes), lesson)
        slopes[-1] = slopes[-1] @ _KINSHIPS.T
        for weights, mean, square, slope in zip(
            self._weights, self._means, self._squares, slopes, strict=True
        ):
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _MEMORY) * (slope**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-4)


def gradients(network: Network, lesson: Lesson) -> list[Floats]:
    """Of half the squared error, for each layer."""
    *inputs, output = network.activations(lesson.positions)
    tried = np.take_along_axis(outputs_of(lesson.positions), lesson.moves, axis=1)
    errors = (np.take_along_axis(output, tried, axis=1) - lesson.results) * lesson.made
    shared = errors.sum(axis=1, keepdims=True) / lesson.made.sum(axis=1, keepdims=True)
    errors -= (1 - _SHARED_ERROR_WEIGHT) * shared * lesson.made
    blame = np.zeros_like(output)
    np.put_along_axis(blame, tried, errors, axis=1)
    slopes = []
    for layer, signal in zip(reversed(network.layers), reversed(inputs), strict=True):
        slopes.append(np.vstack([signal.T @ blame, blame.sum(axis=0)]))
        if signal is not inputs[0]:
            blame = (blame @ layer[:-1].T) * (signal > 0)
    return slopes[::-1]
