"""How long the bots take to decide, and in how much memory, inside a process with Django loaded."""

import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

import django

from games.engine.bots import choose_move
from games.rules.catalogue import set_up
from tests.support.rigged import VARIANTS, play_out

TABLES = {
    "heads-up": (VARIANTS["classic"], 30),
    "eight seats": (VARIANTS["full table"], 5),
    "eight seats, true odds": (("poker", {"order": "odds"}, 8), 3),
    "seven seats, up to 52 cards": (VARIANTS["whole deck"], 3),
    "duel": (VARIANTS["duel"], 50),
}


class Figures(NamedTuple):
    seconds: list[float]
    megabytes: float


def measure(level, variant, matches):
    """Every seat plays at this level. The first decisions fill the caches, and count too."""
    game, rng, seconds = set_up(*variant), Random(0), []

    def timed(view):
        started = time.perf_counter()
        move = choose_move(level, game, view, rng)
        seconds.append(time.perf_counter() - started)
        return move

    for _ in range(matches):
        play_out(game, timed, rng)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Figures(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    with ProcessPoolExecutor(1, initializer=django.setup, max_tasks_per_child=1) as pool:
        for name, (variant, matches) in TABLES.items():
            typical = median(pool.submit(measure, "easy", variant, matches).result().seconds)
            seconds, megabytes = pool.submit(measure, "hard", variant, matches).result()
            print(
                f"{name}: {len(seconds)} decisions, {len(seconds) / matches:.0f} a match,",
                f"median {median(seconds) * 1000:.1f} ms ({median(seconds) / typical:.1f} × easy),",
                f"p95 {quantiles(seconds, n=20)[-1] * 1000:.1f} ms,",
                f"slowest {max(seconds) * 1000:.0f} ms, peak {megabytes:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
