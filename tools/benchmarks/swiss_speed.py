"""How long a large Swiss takes to pair and to rank. Each event runs in a process of its own."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random
from typing import NamedTuple

from games.engine.formats.event import Format
from games.engine.formats.pairing import is_rematch, next_tables
from games.engine.formats.standings import standings
from games.engine.formats.terms import MOST_PLAYERS, MOST_STAGES
from tests.engine.formats.events import decided, new_event, without


class Figures(NamedTuple):
    slowest_pairing: float
    standings: float
    rematches: int
    megabytes: float


def measure(players, table_size, stages):
    """One player leaves after each stage, so that every other stage at tables of two has a bye."""
    dice, slowest, rematches = Random(1), 0.0, 0
    event = new_event(Format.SWISS, players, table_size=table_size, stages=stages)

    def form(key):
        return round(dice.gauss(-8 * key / players, 3))

    for _ in range(stages):
        took, tables = _timed(next_tables, event)
        slowest = max(slowest, took)
        rematches += sum(is_rematch(event, table) for table in tables)
        event = replace(event, tables=(*event.tables, *(decided(each, form) for each in tables)))
        event = without(event, dice.choice(event.active))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return Figures(slowest, _timed(standings, event)[0], rematches, megabytes)


def _timed(work, event):
    started = time.process_time()
    result = work(event)
    return time.process_time() - started, result


def main():
    most = MOST_PLAYERS[Format.SWISS]
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as pool:
        for players, stages in ((500, 9), (most, 11), (most, MOST_STAGES)):
            for table_size in (2, 4, 8):
                got = pool.submit(measure, players, table_size, stages).result()
                print(
                    f"{players} players, {stages} stages, tables of {table_size}:",
                    f"slowest pairing {got.slowest_pairing:.2f} s,",
                    f"standings {got.standings:.2f} s, peak {got.megabytes:.0f} MB,",
                    f"{got.rematches} tables with a rematch",
                    flush=True,
                )


if __name__ == "__main__":
    main()
