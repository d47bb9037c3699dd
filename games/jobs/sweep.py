"""Finds whatever has fallen due in the database: deadlines, and work whose task was lost."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from games.clubs import editions
from games.clubs.models import Repeat
from games.jobs import bot_turns, ladder_maintenance, match_events
from games.ladders.models import Ladder
from games.lobby import actions as lobby
from games.matches import due, heartbeat, orders, presence, turns
from games.matches.access import lock
from games.matches.models import Event, Match, Status
from games.notifications import actions as notices
from games.tournaments import director
from games.tournaments.models import Tournament

logger = logging.getLogger(__name__)

Clock = Callable[[], datetime]
# Given a row's key, and the time.
Work = Callable[[Any, datetime], None]

LEASE = timedelta(seconds=30)
_BATCH = 50
_HELPERS = 3


def run(clock: Clock) -> None:
    presence.forget_lapsed(clock())
    while True:
        # Between batches of events too, so that no backlog of them delays a deadline.
        _work_through_side_by_side(_matches_to_watch(clock()), _attend_to_match, clock)
        match_events.drop_overtaken(clock())
        # Having caught up, it leaves new moves to gather, since a small batch costs nearly as much.
        if _follow_a_batch_of_events(clock) < _BATCH:
            return


def _follow_a_batch_of_events(clock: Clock) -> int:
    """How many it had."""
    if not (keys := due.claim(Event.objects.all(), clock(), LEASE, _BATCH)):
        return 0
    try:
        match_events.follow_together(keys, clock)
    except Exception:
        logger.warning("A batch of events failed, and goes one at a time.", exc_info=True)
        _work_on(Event, keys, match_events.follow, clock)
    return len(keys)


def _matches_to_watch(now: datetime) -> QuerySet[Match]:
    if heartbeat.up_until(now) is None:
        # Nobody can move or join, so nothing runs out. Only bots play on.
        return Match.objects.filter(status=Status.PLAYING, turn_player=None)
    return Match.objects.all()


def tend_ladders(clock: Clock) -> None:
    """Apart from the rest, since a replay takes seconds and a timeout must not wait for it."""
    _work_through(Ladder.objects.all(), ladder_maintenance.tend, clock)


def tend_tournaments(clock: Clock) -> None:
    """Also apart, since a large stage takes seconds to pair and to start."""
    director.notice_outages(clock())
    # First, so that none starts before its club has been called to it.
    editions.notice_changes(clock())
    _work_through(Repeat.objects.all(), editions.tend, clock)
    _work_through(Tournament.objects.all(), lambda key, _: director.advance(key, clock), clock)


def _work_through(rows: QuerySet[Any], work: Work, clock: Clock) -> None:
    while _work_on_a_batch(rows, work, clock):
        pass


def _work_through_side_by_side(rows: QuerySet[Any], work: Work, clock: Clock) -> None:
    """A backlog gets more threads, since one spends half its time waiting for the database."""

    def help_out() -> None:
        with closing(connection):
            _work_through(rows, work, clock)

    if _work_on_a_batch(rows, work, clock) < _BATCH:
        return
    count = _HELPERS if connection.features.has_select_for_update_skip_locked else 0
    with ThreadPoolExecutor(_HELPERS, "sweeper") as threads:
        helpers = [threads.submit(help_out) for _ in range(count)]
        _work_through(rows, work, clock)
        for helper in helpers:
            helper.result()


def _work_on_a_batch(rows: QuerySet[Any], work: Work, clock: Clock) -> int:
    """How many rows it had."""
    return _work_on(rows.model, due.claim(rows, clock(), LEASE, _BATCH), work, clock)


def _work_on(model: type[Model], keys: list[Any], work: Work, clock: Clock) -> int:
    for key in keys:
        try:
            work(key, clock())
        except Exception:
            logger.exception("%s %s failed, and is postponed.", model.__name__, key)
    return len(keys)


@transaction.atomic
def _attend_to_match(match_id: str, now: datetime) -> None:
    match, seats = lock(match_id)
    if match.status == Status.OPEN:
        lobby.expire(match_id, now)
    elif match.waits_for_bot:
        bot_turns.wake_for(match)
    # An order whose task was lost must still come before the timeout.
    elif not orders.carry_out(match, seats, now):
        version = match.version
        turns.time_out(match, seats, now)
        if match.version == version:
            # The sweep may have come for an order that has been cancelled since.
            notices.schedule_for_turns([match])
            notices.remind_of_pause(match, seats, now)
