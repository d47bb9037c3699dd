"""From a move's request to the opponent's updated page, with many other sockets open."""

import asyncio
import random
from statistics import median

from tools.benchmarks.site_speed.phone_table import seated
from tools.benchmarks.site_speed.report import Row, ms, p95
from tools.benchmarks.site_speed.sockets import SOCKETS, Audience

MOVES_IN_A_ROUND = 60
MOST_RATIO = 20


async def measure(run):
    stage, floor, rng = run.small, run.floor, random.Random(0)
    count, each = run.scaled(SOCKETS, least=10), run.scaled(MOVES_IN_A_ROUND, least=3)
    times, floors = [], []
    async with Audience(stage.port, stage.inside("sign_ins.at_tables", count)) as audience:
        await audience.arrive(count)
        await _play(stage, rng.sample(run.cast.players, 2), each // 3, rng)  # To warm up.
        for number in range(1, run.rounds + 1):
            await asyncio.to_thread(stage.drain)
            floors += (await floor.load(1, 3 * each)).latencies
            while left := number * each - len(times):
                times += await _play(stage, rng.sample(run.cast.players, 2), left, rng)
        audience.check_all_are_open()
    ratio = p95(times) / median(floors)
    return [
        Row(
            f"A move to the opponent’s page, {count:,} other sockets open",
            f"p95 {ms(p95(times))}, median {ms(median(times))}",
            f"median {ms(median(floors))}",
            ratio,
            f"at most {MOST_RATIO}",
            ratio <= MOST_RATIO,
        )
    ]


async def _play(stage, pair, most, rng):
    """The seconds that each move of one match took to show."""
    times = []
    async with seated(stage.port, pair) as table:
        while table.mover and len(times) < most:
            times += await table.move(rng)
    return times
