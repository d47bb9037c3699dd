"""Pages and a move on the large site, against the same on one a tenth of its size."""

import time
from statistics import median

from tools.benchmarks.site_speed.play import Clients
from tools.benchmarks.site_speed.report import Row, ms
from tools.benchmarks.site_speed.wire import connected

SAMPLES = 100
MOST_RATIO = 1.3
_CONTENTS = """
    SELECT (SELECT count(*) FROM matches_match WHERE status = 'playing'),
        (SELECT count(*) FROM matches_bid), (SELECT count(*) FROM accounts_player),
        pg_database_size(current_database()) / 1000000
"""


async def measure(run):
    stages, viewer, samples = (run.large, run.small), run.cast.viewer, run.scaled(SAMPLES, least=2)
    match_id = run.cast.originals.running[0]
    pages = {
        "Home": "/",
        "Table": f"/m/{match_id}",
        "Lobby": "/lobby",
        "Standings": "/ladders/poker",
    }
    rows = [Row("The large site, and the small", *map(_contents, stages))]
    for name, path in pages.items():

        async def fetch(stage, path=path):
            async with connected(stage.port) as http:
                started = time.perf_counter()
                await http.page(viewer, path)
                return time.perf_counter() - started

        queries = [stage.inside("statements.of_page", viewer, path) for stage in stages]
        rows += _rows(name, await _in_turns(stages, fetch, samples), queries)

    clients = {stage: Clients(stage.port, run.cast.players, count=1) for stage in stages}
    for stage in stages:
        await clients[stage].prepare(2 * samples)
        stage.drain()

    async def move(stage):
        [seconds] = (await clients[stage].play(1)).latencies
        return seconds

    queries = [stage.inside("statements.of_move", match_id) for stage in stages]
    return rows + _rows("A move", await _in_turns(stages, move, samples), queries)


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


def _rows(name, times, queries):
    (large, small), counts = times, [str(len(each)) for each in queries]
    ratio, are_same = large / small, bool(queries[0]) and queries[0] == queries[1]
    target = f"at most {MOST_RATIO}"
    return [
        Row(f"{name}, on the large site", ms(large), ms(small), ratio, target, ratio <= MOST_RATIO),
        Row("… its queries", *counts, target="the same", is_met=are_same),
    ]
