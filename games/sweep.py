"""Finds whatever has fallen due in the database: deadlines, and work whose task was lost."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from games import aftermath, bots, upkeep
from games.ladders.models import Ladder
from games.lobby import actions as lobby
from games.matches import due, heartbeat, orders, presence, turns
from games.matches.models import Event, Match, Status
from games.matches.rows import match_named, seats_of
from games.tournaments import director
from games.tournaments.models import Tournament

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
_BATCH = 50


def run(clock: Callable[[], datetime]) -> None:
    presence.forget_lapsed(clock())
    while True:
        # Between batches of events too, so that no backlog of them delays a deadline.
        _work_through(_matches_to_watch(clock()), _attend_to_match, clock)
        if not _work_on_a_batch(Event.objects.all(), aftermath.follow, clock):
            return


def _matches_to_watch(now: datetime) -> QuerySet[Match]:
    if heartbeat.up_until(now) is None:
        # Nobody can move or join, so nothing runs out. Only bots play on.
        return Match.objects.filter(status=Status.PLAYING, turn_player=None)
    return Match.objects.all()


def tend_ladders(clock: Callable[[], datetime]) -> None:
    """Apart from the rest, since a replay takes seconds and a timeout must not wait for it."""
    _work_through(Ladder.objects.all(), upkeep.tend, clock)


def tend_tournaments(clock: Callable[[], datetime]) -> None:
    """Also apart, since a large stage takes seconds to pair and to start."""
    director.notice_outages(clock())
    _work_through(Tournament.objects.all(), lambda key, _: director.advance(key, clock), clock)


def _work_through(
    rows: QuerySet[Any], work: Callable[[Any, datetime], None], clock: Callable[[], datetime]
) -> None:
    while _work_on_a_batch(rows, work, clock):
        pass


def _work_on_a_batch(
    rows: QuerySet[Any], work: Callable[[Any, datetime], None], clock: Callable[[], datetime]
) -> bool:
    """False if nothing was due."""
    keys = due.claim(rows, clock(), LEASE, _BATCH)
    for key in keys:
        try:
            work(key, clock())
        except Exception:
            logger.exception("%s %s failed, and is postponed.", rows.model.__name__, key)
    return bool(keys)


def _attend_to_match(match_id: str, now: datetime) -> None:
    match = match_named(match_id)
    if match.status == Status.OPEN:
        lobby.expire(match_id, now)
    elif match.waits_for_bot:
        bots.wake_for(match)
    else:
        # An order whose task was lost must still come before the timeout.
        orders.carry_out(match, seats_of(match_id), now)
        turns.time_out(match_id, now)
