"""Moves a second through the API, against the floor."""

from collections import Counter
from statistics import median

from tools.benchmarks.site_speed.play import Clients
from tools.benchmarks.site_speed.report import Row, latency
from tools.benchmarks.site_speed.stage import processor_seconds

MOVES_EACH = 100


async def measure(run):
    stage, floor, each = run.small, run.floor, run.scaled(MOVES_EACH)
    clients = Clients(stage.port, run.cast.players, run.clients)
    await clients.prepare(each)
    await clients.play(each // 2)
    await floor.load(run.clients, each // 2)

    floors, plays, askings, backlogs, drains = [], [], [], [], []
    used, floor_used = Counter(), 0
    for _ in range(run.rounds):
        await clients.prepare(each + each // 2)
        stage.drain()
        floor_used -= processor_seconds(floor.pid)
        floors.append(await floor.load(run.clients, each))
        floor_used += processor_seconds(floor.pid)

        used.subtract(stage.processor_seconds())
        plays.append(await clients.play(each))
        backlogs.append(stage.unhandled_events())
        drains.append(stage.drain())
        used.update(stage.processor_seconds())
        askings.append(await clients.play(max(1, each // 2), asking_first=True))
    stage.drain()

    in_a_round = run.clients * each
    count, floor_rate = run.rounds * in_a_round, median(load.rate for load in floors)

    def against_floor(what, rates, target=None):
        ratio = median(rates) / floor_rate
        verdict = (f"at least {target}", ratio >= target) if target else ()
        return Row(what, _spread(rates), _spread([each.rate for each in floors]), ratio, *verdict)

    followed = [
        in_a_round / (load.ended - load.started + drain)
        for load, drain in zip(plays, drains, strict=True)
    ]
    calls = sum(load.kinds["calls"] for load in plays)
    return [
        against_floor("Moves a second", [load.rate for load in plays], target=0.4),
        against_floor("… until the worker has followed them all", followed),
        against_floor("… each after `GET legal-moves`", [load.rate for load in askings]),
        Row("… their latency", latency(plays), latency(floors)),
        Row("… their mix", f"{count - calls:,} bids, {calls:,} calls"),
        Row(
            f"… events unhandled after {in_a_round} moves",
            f"{median(backlogs):.0f}, drained in {median(drains):.1f} s",
        ),
        Row(
            "… processor time for each",
            ", ".join(f"{name} {1000 * seconds / count:.2f} ms" for name, seconds in used.items()),
            f"web {1000 * floor_used / count:.2f} ms",
        ),
    ]


def _spread(rates):
    return f"{median(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})"
