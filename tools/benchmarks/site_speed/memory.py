"""The web process's resident memory: warmed up, for each socket, and over a soak."""

import asyncio
import time
from itertools import cycle
from statistics import median

from tools.benchmarks.site_speed.play import Clients
from tools.benchmarks.site_speed.report import Row
from tools.benchmarks.site_speed.sockets import SOCKETS, Audience
from tools.benchmarks.site_speed.wire import connected

KB, MB = 1000, 1000_000
MOST_WARM = 200 * MB
MOST_FOR_A_SOCKET = 100 * KB
SOAK_SECONDS = 600
SOAK_SOCKETS = 500
# A second.
SOAK_MOVES, SOAK_PAGES, SOAK_SOCKETS_REPLACED = 20, 10, 5
MOST_GROWTH = 1.02


def _pages(run):
    running, finished = run.cast.originals.running, run.cast.originals.finished[0]
    return [
        *("/", "/lobby", "/new", f"/m/{running[0]}", f"/m/{running[1]}", f"/m/{finished}"),
        *(f"/m/{finished}/review", f"/m/{finished}/review/1/1", "/odds?hand=AS+KD&cards=20"),
        *("/odds/duel", "/learn/poker", "/rules/poker", "/ladders", "/ladders/poker"),
        *("/tournaments", f"/players/{run.cast.viewer.name}", "/accounts/notices/"),
        *("/api/v1/openapi.json", "/static/liars.css"),
    ]


async def measure(run):
    stage, count = run.small, run.scaled(SOCKETS, least=10)

    async def browse():
        async with connected(stage.port) as http:
            for path in _pages(run) * run.scaled(3):
                await http.page(run.cast.viewer, path)

    await asyncio.gather(*(browse() for _ in range(run.clients)))
    await Clients(stage.port, run.cast.players, run.clients).play(run.scaled(50))
    warm = stage.web_memory()
    async with Audience(stage.port, stage.inside("sign_ins.at_tables", count)) as audience:
        await audience.arrive(count)
        each = (stage.web_memory() - warm) / count
        audience.check_all_are_open()
    return [
        Row(
            "The web process, warmed up",
            f"{warm / MB:.0f} MB",
            target=f"under {MOST_WARM // MB} MB",
            is_met=warm < MOST_WARM,
        ),
        Row(
            f"… for each of {count:,} sockets",
            f"{each / KB:.0f} KB",
            target=f"at most {MOST_FOR_A_SOCKET // KB} KB",
            is_met=each <= MOST_FOR_A_SOCKET,
        ),
    ]


async def soak(run):
    stage, seconds = run.small, max(0.5, SOAK_SECONDS * run.scale)
    count, paths, sizes = run.scaled(SOAK_SOCKETS, least=5), cycle(_pages(run)), []
    async with Audience(stage.port, stage.inside("sign_ins.at_tables", 2 * count)) as audience:
        await audience.arrive(count)
        ends = time.perf_counter() + seconds

        def is_over():
            return time.perf_counter() > ends

        async def repeat(rate, step):
            done = 0
            while not is_over():
                await asyncio.gather(step(), asyncio.sleep(1 / rate))
                done += 1
            return done

        async def browse():
            async with connected(stage.port) as http:
                await http.page(run.cast.viewer, next(paths))

        async def replace():
            await audience.leave(1)
            await audience.arrive(1)

        async def weigh():
            sizes.append(stage.web_memory())

        moves, pages, sockets, _ = await asyncio.gather(
            Clients(stage.port, run.cast.players, run.clients).play(until=is_over, rate=SOAK_MOVES),
            repeat(SOAK_PAGES, browse),
            repeat(SOAK_SOCKETS_REPLACED, replace),
            repeat(200 / seconds, weigh),
        )
        audience.check_all_are_open()
    fifths = [median(sizes[n * len(sizes) // 5 : (n + 1) * len(sizes) // 5]) for n in range(5)]
    ratio = fifths[-1] / fifths[1]
    return [
        Row(
            f"The web process in the last fifth of a {seconds:.0f} s soak, against the second",
            f"{fifths[-1] / MB:.1f} MB",
            f"{fifths[1] / MB:.1f} MB",
            ratio,
            f"at most {MOST_GROWTH}",
            ratio <= MOST_GROWTH,
        ),
        Row("… in each fifth", ", ".join(f"{size / MB:.1f}" for size in fifths) + " MB"),
        Row("… its work", f"{len(moves.latencies):,} moves, {pages:,} pages, {sockets:,} sockets"),
    ]
