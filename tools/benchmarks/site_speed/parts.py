import asyncio

from tools.benchmarks.site_speed import (
    club_night,
    deadlines,
    idle_sweep,
    memory,
    move_cost,
    moves,
    page_weight,
    push,
    size,
)

_ON_THE_LARGE_SITE = {
    "sweep": idle_sweep.measure,
    "size": size.measure,
    "deadlines": deadlines.measure,
}
# The club has the machine to itself. The sweep comes before play has made anything due, size
# before play has grown the small site, and memory before any socket has been open. Phones come
# before moves, whose thousands of notices would otherwise go out on their time.
PARTS = {
    "club": club_night.measure,
    **_ON_THE_LARGE_SITE,
    "memory": memory.measure,
    "phones": move_cost.measure,
    "moves": moves.measure,
    "push": push.measure,
    "page": page_weight.measure,
    "soak": memory.soak,
}


def measure(run, names):
    """The rows of the parts named, which always run in the order above."""
    for name in filter(names.__contains__, PARTS):
        if name not in _ON_THE_LARGE_SITE:
            run.end_large()
        yield from asyncio.run(PARTS[name](run))
