"""Many deadlines fall due in one instant on the large site, while clients play on."""

import asyncio
import time

from tools.benchmarks.site_speed.play import Clients
from tools.benchmarks.site_speed.report import Row, latency

DEADLINES = 10_000
MOVES_EACH = 200
STEADY_RATE = 20
_PATIENCE_SECONDS = 60
_REPLAYED = 100
# None of the copies' players takes vacations by themselves, so every one of these is a timeout.
_BRING_DUE = """
    UPDATE matches_match SET turn_started_at = now() - interval '25 hours',
        deadline = now() - interval '1 hour', due_at = now()
    WHERE id IN (
        SELECT m.id FROM matches_match m JOIN accounts_player p ON p.id = m.turn_player_id
        WHERE p.username LIKE 'copy%%' ORDER BY m.id LIMIT %s
    ) RETURNING id, version + 1
"""
_TIMEOUTS = "FROM matches_event WHERE id > %s AND kind = 'timeout'"


async def measure(run):
    stage, count, each = run.large, run.scaled(DEADLINES, least=10), run.scaled(MOVES_EACH)
    clients = Clients(stage.port, run.cast.players, run.clients)
    await clients.prepare(each + each // 4)
    await clients.play(each // 4)
    stage.drain()
    calm = await clients.play(each)

    await clients.prepare(each)
    seconds, followed, meanwhile, once = await _rush(stage, clients, count, STEADY_RATE)
    await clients.prepare(each)
    fewer = count // 5
    busy_seconds, _, busy, busy_once = await _rush(stage, clients, fewer, None)

    def against_moves(what, rate, *verdict):
        return Row(what, f"{rate:.0f}", f"{calm.rate:.0f} moves", rate / calm.rate, *verdict)

    def moves(load):
        return Row("… those moves", f"{load.rate:.0f} a second, {latency([load])}")

    rate, total = count / seconds, count + fewer
    return [
        against_moves(
            f"Deadlines a second, {count:,} due at once, beside steady play",
            rate,
            "at least 1",
            rate >= calm.rate,
        ),
        against_moves("… until the worker has followed them all", count / followed),
        moves(meanwhile),
        against_moves(f"… {fewer:,} more, beside clients that never pause", fewer / busy_seconds),
        moves(busy),
        Row(
            "… handled once",
            f"{once + busy_once:,}",
            f"{total:,}",
            target="each once",
            is_met=once + busy_once == total,
        ),
    ]


async def _rush(stage, clients, count, rate):
    """Seconds until all were timed out, and until followed; the play; how many went once."""
    stage.drain()
    before = stage.value("SELECT max(id) FROM matches_event")
    due = stage.database.execute(_BRING_DUE, [count]).fetchall()
    started = time.perf_counter()
    waiting = asyncio.create_task(asyncio.to_thread(_wait_for_timeouts, stage, before, count))
    meanwhile = await clients.play(until=waiting.done, rate=rate)
    seconds = waiting.result() - started
    stage.drain()
    followed = time.perf_counter() - started

    events = stage.database.execute(f"SELECT match_id, version {_TIMEOUTS}", [before]).fetchall()
    # A timeout that nobody was due counts against the rest, as does a second one.
    once = len(set(events) & set(due))
    differences = stage.inside("checks.replay", [key for key, _ in due[:_REPLAYED]])
    assert not differences, differences
    return seconds, followed, meanwhile, once - (len(events) - once)


def _wait_for_timeouts(stage, before, count):
    """When the last was seen. It gives up once they stop coming."""
    done, at = 0, time.perf_counter()
    while done < count and time.perf_counter() < at + _PATIENCE_SECONDS:
        time.sleep(0.2)
        if (now_done := stage.value(f"SELECT count(*) {_TIMEOUTS}", before)) > done:
            done, at = now_done, time.perf_counter()
    return at
