"""Pages and a move on the large site, against the same on one a tenth of its size."""

import time
from statistics import median

from tools.benchmarks.site_speed.play import Clients
from tools.benchmarks.site_speed.report import Row, ms
from tools.benchmarks.site_speed.wire import connected

SAMPLES = 100
MOST_RATIO = 1.3
_MOVE = "A move"
_CONTENTS = """
    SELECT (SELECT count(*) FROM matches_match WHERE status = 'playing'),
        (SELECT count(*) FROM matches_bid), (SELECT count(*) FROM accounts_player),
        pg_database_size(current_database()) / 1000000
"""


async def measure(run):
    stages, viewer, samples = (run.large, run.small), run.cast.viewer, run.scaled(SAMPLES, least=2)
    queries = [queries_on(stage, run.cast) for stage in stages]
    rows = [Row("The large site, and the small", *map(_contents, stages))]
    for name, path in _pages(run.cast).items():

        async def fetch(stage, path=path):
            async with connected(stage.port) as http:
                started = time.perf_counter()
                await http.page(viewer, path)
                return time.perf_counter() - started

        rows += _rows(name, await _in_turns(stages, fetch, samples), queries)

    clients = {stage: Clients(stage.port, run.cast.players, count=1) for stage in stages}
    for stage in stages:
        await clients[stage].prepare(2 * samples)
        stage.drain()

    async def move(stage):
        [seconds] = (await clients[stage].play(1)).latencies
        return seconds

    return rows + _rows(_MOVE, await _in_turns(stages, move, samples), queries)


def queries_on(stage, cast):
    """For each page and for a move, the shapes of its SQL statements."""
    return {
        name: stage.inside("statements.of_page", cast.viewer, path)
        for name, path in _pages(cast).items()
    } | {_MOVE: stage.inside("statements.of_move", cast.originals.running[0])}


def _pages(cast):
    return {
        "Home": "/",
        "Table": f"/m/{cast.originals.running[0]}",
        "Lobby": "/lobby",
        "Standings": "/ladders/poker",
    }


def _contents(stage):
    counts = stage.database.execute(_CONTENTS).fetchone()
    return "{:,} running matches, {:,} bids, {:,} players, {:,} MB".format(*counts)


async def _in_turns(stages, timed, samples):
    """The median for each. They take turns to go first, after a tenth as many to warm up."""
    times = {stage: [] for stage in stages}
    for number in range(samples + samples // 10):
        for stage in stages[:: 1 if number % 2 else -1]:
            times[stage].append(await timed(stage))
    return [median(times[stage][-samples:]) for stage in stages]


def _rows(name, times, all_queries):
    queries = [each[name] for each in all_queries]
    (large, small), counts = times, [str(len(each)) for each in queries]
    ratio, are_same = large / small, bool(queries[0]) and queries[0] == queries[1]
    target = f"at most {MOST_RATIO}"
    return [
        Row(f"{name}, on the large site", ms(large), ms(small), ratio, target, ratio <= MOST_RATIO),
        Row("… its queries", *counts, target="the same", is_met=are_same),
    ]
