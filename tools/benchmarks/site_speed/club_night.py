"""A hundred players at 25 live tables on the default site: one process, on SQLite."""

import asyncio
import json
import random
import sqlite3
import time
from contextlib import closing
from statistics import median

from tools.benchmarks.site_speed.phone_table import seated
from tools.benchmarks.site_speed.play import Person
from tools.benchmarks.site_speed.report import Row, ms, p95
from tools.benchmarks.site_speed.stage import processor_seconds

TABLES, SEATS = 25, 4
THINKING_SECONDS = (2, 8)
CHANCE_OF_A_REMARK = 0.2
MOVES_AT_A_TABLE, MOVES_ALONE = 24, 60
# A table by itself waits for no other, so its players' pace changes only how long it takes.
HASTE_ALONE = 4
MOST_RATIO = 3
_SIGN_IN = "from tools.benchmarks.site_speed.inside.sign_ins import print_club; print_club({})"
_OUTAGES = """
    SELECT count(*), total(julianday(ends_at) - julianday(starts_at)) * 86400
    FROM matches_clockcredit WHERE reason = 'outage'
"""


async def measure(run):
    tables, pace = run.scaled(TABLES, least=2), min(1, 10 * run.scale)
    with run.default_site() as site:
        people = [Person(*each) for each in json.loads(site.shell(_SIGN_IN.format(tables * SEATS)))]
        site.start()
        await _Night(site, people[:SEATS], pace=0).play(run.scaled(20))  # To warm up.
        alone = _Night(site, people[:SEATS], pace / HASTE_ALONE)
        while alone.moves < (wanted := run.scaled(MOVES_ALONE, least=3)):
            await alone.play(wanted - alone.moves)
        club = _Night(site, people, pace)
        await club.play(run.scaled(MOVES_AT_A_TABLE, least=4))
        with closing(sqlite3.connect(site.folder / "data/liars.sqlite3")) as database:
            outages, seconds_out = database.execute(_OUTAGES).fetchone()
    ratio = p95(club.delays) / p95(alone.delays)
    return [
        Row(
            f"A move to the other screens, at {tables} tables and at one",
            *(
                f"p95 {ms(p95(each.delays))}, median {ms(median(each.delays))}"
                for each in (club, alone)
            ),
            ratio,
            f"at most {MOST_RATIO}",
            ratio <= MOST_RATIO,
        ),
        Row("… outages", f"{outages}, of {seconds_out:.0f} s", target="none", is_met=not outages),
        Row("… everyone sitting down at once", f"{club.began - club.opened:.1f} s"),
        Row(
            "… the play",
            f"{club.moves:,} moves, {club.remarks:,} remarks and {club.requests:,} requests in "
            f"{club.seconds:.0f} s, on {club.used / club.seconds:.0%} of a core",
        ),
    ]


class _Night:
    def __init__(self, site, people, pace):
        self.site, self.pace = site, pace
        self.parties = [people[first : first + SEATS] for first in range(0, len(people), SEATS)]
        self.delays, self.moves, self.remarks, self.requests = [], 0, 0, 0

    async def play(self, moves_each):
        """Play starts when all are seated, and nobody leaves until all have finished."""
        self.opened, together = time.perf_counter(), asyncio.Barrier(len(self.parties) + 1)
        async with asyncio.TaskGroup() as group:
            for number, party in enumerate(self.parties):
                group.create_task(self._table(party, moves_each, random.Random(number), together))
            await together.wait()
            self.began, used = time.perf_counter(), processor_seconds(self.site.server.pid)
            await together.wait()
            self.seconds = time.perf_counter() - self.began
            self.used = processor_seconds(self.site.server.pid) - used

    async def _table(self, party, moves, rng, together):
        async with seated(self.site.port, party, is_first_visit=True) as table:
            await together.wait()
            asked = table.requests
            for _ in range(moves):
                if not table.mover:
                    break
                await self._think(table, rng)
                delays = await table.move(rng)
                self.delays += delays
                self.moves += 1
            self.requests += table.requests - asked
            await together.wait()

    async def _think(self, table, rng):
        """Halfway through, somebody may speak."""
        half = self.pace * rng.uniform(*THINKING_SECONDS) / 2
        await asyncio.sleep(half)
        if rng.random() < CHANCE_OF_A_REMARK:
            await rng.choice(table.phones).say("I don’t believe a word of it")
            self.remarks += 1
        await asyncio.sleep(half)
