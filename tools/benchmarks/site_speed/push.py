"""From a move's request to the opponent's updated page, with many other sockets open."""

import asyncio
import json
import random
import re
import time
from contextlib import suppress
from statistics import median
from urllib.parse import urlencode

from tools.benchmarks.site_speed.play import BenchmarkMatch
from tools.benchmarks.site_speed.report import Row, ms, p95
from tools.benchmarks.site_speed.sockets import SOCKETS, Audience, open_socket
from tools.benchmarks.site_speed.wire import connected

MOVES_IN_A_ROUND = 60
MOST_RATIO = 20
_POLL_SECONDS = 30
_SYNCED = re.compile(r'class="sync"[^>]*name="(\w+)" value="([^"]*)"')


class Page:
    """Does what live.js and htmx do on an open table."""

    def __init__(self, http, socket, person, match_id):
        self.http, self.socket, self.person, self.path = http, socket, person, f"/m/{match_id}"
        self.synced = {}

    async def _take(self, path, form=None, htmx=True):
        html = await self.http.page(self.person, self.path + path, form, htmx)
        self.synced |= _SYNCED.findall(html)
        return html

    async def load(self):
        await self._take("", htmx=False)

    async def refresh_on_hint(self):
        """If the hint is lost, the page polls in the end, and all that time counts."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                while json.loads(await self.socket.recv())["kind"] != "play":
                    pass
        return await self._take(f"/updates?{urlencode(self.synced)}")

    async def move(self, version, code):
        await self._take("/move", {**self.synced, "version": version, "move": code})
        await self.refresh_on_hint()


async def measure(run):
    stage, floor, rng = run.small, run.floor, random.Random(0)
    count, each = run.scaled(SOCKETS, least=10), run.scaled(MOVES_IN_A_ROUND, least=3)
    times, floors = [], []
    async with Audience(stage.port, stage.inside("people.at_tables", count)) as audience:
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
    port, times = stage.port, []
    async with connected(port) as api:
        table = await BenchmarkMatch.open(api, pair, game="poker")
    async with (
        open_socket(port, pair[0], f"/ws/m/{table.id}") as first_socket,
        open_socket(port, pair[1], f"/ws/m/{table.id}") as second_socket,
        connected(port) as first,
        connected(port) as second,
    ):
        pages = [Page(first, first_socket, pair[0], table.id)]
        pages += [Page(second, second_socket, pair[1], table.id)]
        await asyncio.gather(*(page.load() for page in pages))
        while table.is_playing and len(times) < most:
            mover, opponent = sorted(pages, key=lambda page: page.person != table.mover)
            version, code, started = table.match["version"], table.choose(rng), time.perf_counter()
            moving = asyncio.create_task(mover.move(version, code))
            html = await opponent.refresh_on_hint()
            times.append(time.perf_counter() - started)
            assert f'data-version="{version + 1}"' in html
            await moving
            table.match = await first.api(pair[0], f"/matches/{table.id}")
    return times
