"""The course of training: from loose play and long steps to sharp play and short ones."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from games.engine.bots.duel.network import TEMPERATURE, Network, features
from games.engine.bots.duel.stakes import SITUATIONS, Stakes
from games.rules.duel.game import ROUNDS
from tools.duel_training.learner import Learner
from tools.duel_training.lessons import Sparring
from tools.duel_training.outlook import remeasured
from tools.duel_training.play import dealt

_ROUNDS_A_STEP = 512
_STEPS_A_MEASUREMENT = 100
_FIRST_TEMPERATURE = 0.15
_FIRST_RATE = 0.002


def train(steps: int) -> Iterator[Network]:
    """The network after each step."""
    rng = np.random.default_rng(0)
    stakes = Stakes(np.full(SITUATIONS[:-1], 0.5, np.float32))
    any_position = dealt(np.array([[ROUNDS, 1, 1, 1]]), rng)
    learner = Learner(features(any_position, stakes).size, rng)
    network = learner.network(stakes)
    for step in range(steps):
        left = 1 - step / steps
        if step % _STEPS_A_MEASUREMENT == 0:
            stakes = remeasured(network, 1 / (1 + step / _STEPS_A_MEASUREMENT / 4), rng)
        temperature = TEMPERATURE + (_FIRST_TEMPERATURE - TEMPERATURE) * left**4
        lesson = Sparring(network, temperature, _ROUNDS_A_STEP, rng).lesson()
        learner.learn(lesson, stakes, _FIRST_RATE * left)
        network = learner.network(stakes)
        yield network


def save(network: Network, path: Path) -> None:
    """In the order that `Network.load` expects."""
    np.savez_compressed(path, network.stakes.outlook, *network.layers)
