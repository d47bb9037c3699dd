"""Finds positions by playing, and tries several moves in each on the same deal."""

from typing import NamedTuple

import numpy as np

from games.engine.bots.arrays import Floats, Ints
from games.engine.bots.duel.network import Network, mixed
from games.engine.bots.duel.positions import DRAW
from games.engine.bots.duel.stakes import MOST_HEALTH
from games.rules.duel.game import ROUNDS, Duel
from tools.duel_training.casual import CASUAL_SHARE, casual_chances, random_habits
from tools.duel_training.play import dealt, play_out, sampled
from tools.duel_training.positions import Deals, joined

_TRIES = 4
# Moves are tried more widely than they are played, so that a neglected one can come back.
_CURIOSITY = 0.2
_SLIP_RATE = 0.03
_USUAL_HEALTH = Duel({}, 2).rules["health"]


class Lesson(NamedTuple):
    positions: Deals
    # A row for each position. With few legal moves, some tries are not `made`.
    moves: Ints
    made: Floats
    results: Floats


class Sparring:
    """The network plays some rounds, each against itself or a casual player."""

    def __init__(
        self, network: Network, temperature: float, rounds: int, rng: np.random.Generator
    ) -> None:
        self._network, self._temperature, self._rng = network, temperature, rng
        self._is_casual = rng.random(rounds) < CASUAL_SHARE
        self._habits = random_habits(rounds, rng)
        self._met: list[tuple[Deals, Ints, Floats]] = []

    def lesson(self) -> Lesson:
        points, rng = self._network.stakes.points, self._rng
        deals = dealt(_random_situations(len(self._habits), rng), rng)
        for players in ((self._explore, self._oppose), (self._oppose, self._explore)):
            play_out(deals, players, points)
        met, rounds_met, worths = zip(*self._met, strict=True)
        positions, worth = joined(met), np.concatenate(worths)
        moves = np.argsort(-worth / _CURIOSITY - rng.gumbel(size=worth.shape))[:, :_TRIES]
        made = np.take_along_axis(positions.legal(), moves, axis=1)
        results = positions.drawn(points)[:, None].repeat(_TRIES, axis=1)
        raised = made & (moves != DRAW)
        origins = raised.nonzero()[0]
        rounds = np.concatenate(rounds_met)[origins]
        results[raised] = -play_out(
            positions[origins].after(moves[raised]),
            (lambda now, rows: self._oppose(now, rounds[rows]), self._play),
            points,
        )
        return Lesson(positions, moves, made.astype(np.float32), results)

    def _play(self, positions: Deals, rounds: Ints) -> Ints:
        return sampled(mixed(self._network.worth(positions), self._temperature), self._rng)

    def _explore(self, positions: Deals, rounds: Ints) -> Ints:
        worth = self._network.worth(positions)
        self._met.append((positions, rounds, worth))
        slips = self._rng.random((len(positions), 1)) < _SLIP_RATE
        temperatures = np.where(slips, 1, self._temperature).astype(np.float32)
        return sampled(mixed(worth, temperatures), self._rng)

    def _oppose(self, positions: Deals, rounds: Ints) -> Ints:
        casual = self._is_casual[rounds]
        moves = np.empty(len(positions), np.int64)
        chances = casual_chances(positions[casual], self._habits[rounds[casual]])
        moves[casual] = sampled(chances, self._rng)
        if not casual.all():
            moves[~casual] = self._play(positions[~casual], rounds[~casual])
        return moves


def _random_situations(count: int, rng: np.random.Generator) -> Ints:
    """Openers' situations, most of them close, and most from a match at the usual health."""
    cards = rng.integers(1, ROUNDS + 1, count)
    most = np.where(rng.random(count) < 0.7, _USUAL_HEALTH, MOST_HEALTH)
    # Any health can come up, but the early rounds lean towards a full one.
    other = most - (most * rng.random(count) ** (cards / 2 + 0.5)).astype(np.int64)
    gap = (rng.geometric(0.35, count) - 1) % other * (cards < ROUNDS)
    return np.column_stack([cards, other - gap, other, np.ones(count, np.int64)])
