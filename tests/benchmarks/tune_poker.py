"""Tunes the thresholds of poker's medium bot by self-play: `python -m tests.benchmarks.tune_poker`.

Each step nudges all of them at random, plays that against the opposite nudge, and moves a little
towards the winner (simultaneous perturbation). The result is the mean of the second half.
"""

import numpy as np

from games.arena.contest import Contest
from games.rules.poker.game import Poker
from games.strategies.poker.medium import Medium, Thresholds

START = Thresholds(doubt=0.2, way_out=0.6, suspicion=0.7, comfort=0.8, pressure=0.05)
NUDGE = np.array(Thresholds(doubt=0.08, way_out=0.2, suspicion=0.2, comfort=0.1, pressure=0.08))
PACE = 0.06


def tune(bot_with, seats, steps, start):
    game, rng = Poker({}, seats), np.random.default_rng(0)
    now, path = np.array(start), []
    for step in range(steps):
        nudge = NUDGE * rng.choice([-1, 1], len(now))
        rivals = [bot_with(Thresholds(*(now + sign * nudge).tolist())) for sign in (1, -1)]
        shares = Contest(game, rivals * (seats // 2), "tuning").play_set(step)
        now = now + PACE * nudge * (sum(shares[::2]) - sum(shares[1::2]))
        path.append(now)
    return Thresholds(*np.mean(path[steps // 2 :], axis=0).round(2).tolist())


if __name__ == "__main__":
    heads_up = tune(lambda limits: Medium(limits, limits), 2, 12_000, START)
    print(f"heads_up={heads_up},", flush=True)
    print(f"crowded={tune(lambda limits: Medium(heads_up, limits), 4, 2_500, heads_up)},")
