"""After the system clock steps back, everything still falls due, and nothing falls due early."""

import time
from datetime import timedelta

import pytest
import time_machine
from celery.beat import Scheduler

from games.engine.clocks import DAY, HOUR
from games.jobs import sweep
from games.matches import due, heartbeat, officials, vacations
from games.matches.models import Heartbeat, Match
from games.notifications import sending
from games.notifications.models import Message
from liars.celery import make_app
from liars.ops.health import clock_steps
from tests.support import tables, tournaments
from tests.support.times import NOON, at

pytestmark = pytest.mark.on_postgres

NEXT_YEAR = at(days=365)


def beat(now, saw_it_step=False):
    clock_steps.recover(lambda: now, saw_it_step)
    heartbeat.renew(lambda: now)


def has_ended_by(match, now):
    tables.sweep_at(now)
    return Match.objects.get(pk=match.pk).ended_at is not None


def test_a_turn_that_began_in_the_future_gets_its_whole_clock_and_no_more(ada, bo):
    beat(NEXT_YEAR)
    match = tables.start(ada, bo, seconds_per_move=10, now=NEXT_YEAR)
    table = tables.open_table(ada, seconds_per_move=10, now=NEXT_YEAR)
    assert heartbeat.up_until(NOON) is None
    beat(NOON)
    assert not has_ended_by(match, at(seconds=9))
    assert has_ended_by(match, at(seconds=10))
    assert not has_ended_by(table, at(minutes=59))
    assert has_ended_by(table, at(hours=1))


def test_a_jump_ahead_and_back_leaves_turns_and_stages_as_they_were(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], now=NOON, stage_seconds=2 * DAY)
    (match,) = tournaments.running(cup)
    beat(NEXT_YEAR)
    sweep.run(lambda: NEXT_YEAR)
    tournaments.run(cup, NEXT_YEAR)
    vacations.start(boss, 3, NEXT_YEAR)
    assert cup.pairings.get().deadline > NEXT_YEAR
    beat(at(seconds=2))
    tournaments.run(cup, at(seconds=2))
    match.refresh_from_db()
    assert cup.pairings.get().deadline == match.stage_deadline == at(days=2, seconds=2)
    assert vacations.ends_at(boss, NOON) == at(days=3, seconds=2)
    assert not has_ended_by(match, at(days=1))
    assert has_ended_by(match, at(days=1, seconds=2))


def test_time_that_was_given_back_is_not_taken_away(ada, bo, boss):
    match = tables.start(ada, bo, seconds_per_move=3 * HOUR, now=NOON)
    beat(at(hours=1))
    beat(at(hours=3))
    left = tables.deadline(match) - at(hours=3)
    beat(at(hours=2))
    assert tables.deadline(match) - at(hours=2) == left

    tables.stay_up_until(at(hours=4))
    officials.pause(match.pk, boss, "Why", at(hours=4))
    beat(at(hours=3))
    assert not has_ended_by(match, at(days=30))


def test_a_lease_keeps_its_length(db):
    Message.objects.create(channel="email", created_at=NEXT_YEAR, due_at=NEXT_YEAR)
    beat(NEXT_YEAR)
    due.claim(Message.objects.all(), NEXT_YEAR, sending.LEASE, 1)
    beat(NOON)
    assert Message.objects.get().due_at == NOON + sending.LEASE


def test_another_machines_clock_may_be_a_little_ahead(db):
    beat(at(seconds=30))
    beat(NOON)
    assert Heartbeat.objects.get().at == at(seconds=30)
    beat(NOON, saw_it_step=True)
    assert Heartbeat.objects.get().at == NOON


def test_beat_goes_on_sending_its_tasks(monkeypatch):
    class Recording(Scheduler):
        producer = None

        def apply_entry(self, entry, producer=None):
            sent.append(entry.name)

    sent, began = [], time.monotonic()
    scheduler = Recording(make_app())
    scheduler.tick()
    with time_machine.travel(timedelta(hours=-1)):
        monkeypatch.setattr(time, "monotonic", lambda: began + 60)
        while scheduler.tick() == 0:
            pass
    assert {"sweep", "send_mail", "prune"} <= set(sent)
