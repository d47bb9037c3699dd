"""Starts matches for the members who have asked to have some kept going."""

from collections import defaultdict
from datetime import datetime

from django.db import transaction

from games.engine import seating
from games.ladders import access, seeks
from games.ladders.models import Ladder, Seek
from games.lobby.actions import start_drawn
from games.lobby.plans import TablePlan

# A table takes some milliseconds to start, and on SQLite moves wait for the transaction.
MOST_TABLES_AT_ONCE = 20


@transaction.atomic
def draw_tables(ladder_id: int, now: datetime) -> int:
    """How many it started. A member gets at most one new match from each call."""
    ladder = access.lock(ladder_id)
    if ladder.is_closed:
        return 0
    pools = defaultdict(list)
    for seek in seeks.waiting(ladder, now):
        pools[seek.seat_count, seek.seconds_per_move].append(seek)
    tables = [table for pool in pools.values() for table in _tables(ladder, pool, now)]
    for table in tables[:MOST_TABLES_AT_ONCE]:
        clock = table[0].seconds_per_move
        plan = TablePlan(ladder.game_for_a_search(len(table), clock), clock, ladder=ladder)
        start_drawn([seek.member.player for seek in table], plan, now)
        Seek.objects.filter(pk__in=[seek.pk for seek in table]).update(waiting_since=None)
    return len(tables[:MOST_TABLES_AT_ONCE])


def _tables(ladder: Ladder, pool: list[Seek], now: datetime) -> list[list[Seek]]:
    by_player = {seek.member.player_id: seek for seek in pool}
    tables = seating.draw(list(seeks.as_waiters(ladder, pool, now)), pool[0].seat_count)
    return [[by_player[key] for key in table] for table in tables]
