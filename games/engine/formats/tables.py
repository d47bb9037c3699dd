"""Ways of making and counting tables that the formats share."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import permutations

from games.engine.formats.event import Bye, Table

Meetings = defaultdict[int, Counter[int]]


def bye(stage: int, key: int, why: Bye) -> Table:
    return Table(stage, (key,), places=(1,), bye=why)


def seat(stage: int, players: Iterable[int], gone: Collection[int] = (), slot: str = "") -> Table:
    """Decided at once if it is a bye, or if one of a pair has left."""
    keys = tuple(players)
    forfeited = frozenset(key for key in keys if key in gone)
    if len(keys) == 1:
        return Table(stage, keys, (1,), forfeited, Bye.FULL, slot)
    if not forfeited:
        return Table(stage, keys, slot=slot)
    last = len(keys) - len(forfeited) + 1
    places = tuple(last if key in forfeited else 1 for key in keys)
    return Table(stage, keys, places, forfeited, slot=slot)


def even_sizes(players: int, table_size: int) -> list[int]:
    """Of as few tables as will seat them, the larger first."""
    count = -(-players // table_size)
    return [players // count + (index < players % count) for index in range(count)]


def meetings(tables: Iterable[Table]) -> Meetings:
    """How often each player has been drawn with each other, whether or not they then played."""
    met: Meetings = defaultdict(Counter)
    for table in tables:
        for one, other in permutations(table.players, 2):
            met[one][other] += 1
    return met
