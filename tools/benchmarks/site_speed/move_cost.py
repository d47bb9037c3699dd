"""The server's processor time for one move that reaches four open phones, against the floor."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from statistics import median

from tools.benchmarks.site_speed.phone_table import seated
from tools.benchmarks.site_speed.report import Row, ms
from tools.benchmarks.site_speed.stage import processor_seconds

TABLES_IN_A_ROUND, MOVES_AT_A_TABLE = 3, 40
FLOOR_REQUESTS_IN_A_ROUND = 400
MOST_RATIO = 10


async def measure(run):
    rng, floor_requests = random.Random(0), run.scaled(FLOOR_REQUESTS_IN_A_ROUND, least=20)
    await _cost_of_floor(run, floor_requests // 4)  # These two warm up.
    await _cost_of_moves(run, 1, rng)
    floors, moves, requests = [], [], []
    for _ in range(run.rounds):
        floors.append(await _cost_of_floor(run, floor_requests))
        cost, asked = await _cost_of_moves(run, run.scaled(TABLES_IN_A_ROUND), rng)
        moves.append(cost)
        requests.append(asked)
    move, floor = (median(map(Counter.total, costs)) for costs in (moves, floors))
    return [
        Row(
            "Server time for a move that reaches four phones",
            _spread(moves),
            _spread(floors),
            move / floor,
            f"at most {MOST_RATIO}",
            move / floor <= MOST_RATIO,
        ),
        Row("… by process", _by_process(moves), _by_process(floors)),
        Row("… its requests, with the move’s own", f"{median(requests):.1f}"),
    ]


async def _cost_of_floor(run, count):
    def used():
        database = run.small.processor_seconds()["PostgreSQL"]
        return Counter(web=processor_seconds(run.floor.pid), PostgreSQL=database)

    before = used()
    await run.floor.load(1, count)
    return _each(used(), before, count)


async def _cost_of_moves(run, table_count, rng):
    """The seconds and the requests for each. What the site does by itself meanwhile counts too."""
    stage, made = run.small, 0
    async with AsyncExitStack() as stack:
        tables = [
            await stack.enter_async_context(seated(stage.port, rng.sample(run.cast.players, 4)))
            for _ in range(table_count)
        ]
        await asyncio.to_thread(stage.drain)
        before, asked = stage.processor_seconds(), sum(table.requests for table in tables)
        for _ in range(run.scaled(MOVES_AT_A_TABLE, least=3)):
            for table in filter(lambda table: table.mover, tables):
                await table.move(rng)
                made += 1
        await asyncio.to_thread(stage.drain)
        cost = _each(stage.processor_seconds(), before, made)
        del cost["clients"]
        return cost, (sum(table.requests for table in tables) - asked) / made


def _each(after, before, count):
    return Counter({name: (seconds - before[name]) / count for name, seconds in after.items()})


def _spread(costs):
    totals = [cost.total() for cost in costs]
    return f"{ms(median(totals))} ({ms(min(totals))} to {ms(max(totals))})"


def _by_process(costs):
    return ", ".join(f"{name} {ms(median(cost[name] for cost in costs))}" for name in costs[0])
