"""Matches between strategies, with the seats swapped on the same deals, and their win rates."""

import random
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from games.engine.bots import Strategy
from games.rules.game import Game


@dataclass(frozen=True)
class Contest:
    game: Game
    strategies: Sequence[Strategy]
    seed: str

    def play(self, sets: int, jobs: int = 1) -> Iterator[list[float]]:
        """Each set's result, in order. It does not depend on the number of jobs."""
        if jobs == 1:
            yield from map(self.play_set, range(sets))
            return
        # Ctrl-C reaches every process, and is this one's to handle.
        pool = ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        try:
            yield from pool.map(self.play_set, range(sets), chunksize=4)
        finally:
            pool.shutdown(cancel_futures=True)

    def play_set(self, number: int) -> list[float]:
        """Each strategy's share of the wins, once it has had every seat on the same deals."""
        count = len(self.strategies)
        shares = [0.0] * count
        for shift in range(count):
            seated = [(seat + shift) % count for seat in range(count)]
            winners = self._winners(f"{self.seed}:{number}", seated)
            for seat in winners:
                shares[seated[seat]] += 1 / (len(winners) * count)
        return shares

    def _winners(self, seed: str, seated: list[int]) -> list[int]:
        game, rng = self.game, random.Random(f"{seed}:{seated}")
        state = game.start(opener=0)
        while round := state.undealt:
            shuffle = random.Random(f"{seed}:round {round.number}")
            state = game.begin_round(state, game.deal(state, shuffle))
            while (seat := state.turn) is not None:
                move = self.strategies[seated[seat]](game, game.view(state, seat), rng)
                state = game.play(state, seat, move).state
        return [seat for seat, standing in enumerate(state.seats) if standing.place == 1]


_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    mean: float
    low: float
    high: float


def rate(shares: Sequence[float]) -> Rate:
    """Wilson's 95% interval, from one share of the wins for each set of deals.

    A set's matches share their deals, so they are not independent. The sets count as so many
    single matches as would give the same spread.
    """
    mean, sets = fmean(shares), len(shares)
    spread = variance(shares) if sets > 1 else 0
    trials = sets * mean * (1 - mean) / spread if spread else sets
    pull = _Z**2 / trials
    middle = (mean + pull / 2) / (1 + pull)
    margin = _Z * sqrt(mean * (1 - mean) / trials + pull / (4 * trials)) / (1 + pull)
    return Rate(mean, max(0, middle - margin), min(1, middle + margin))
