from datetime import timedelta
from itertools import count

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches import chat, officials, turns
from games.notifications import preferences
from games.notifications.models import Channel, Fate, Message, Notice
from liars.ops import pruning
from tests.support import tables
from tests.support.outbox import run_at
from tests.support.times import NOON, at

pytestmark = pytest.mark.django_db
LATER = at(days=40)


def prune_at(now):
    pruning.prune(lambda: now)


def kinds():
    return sorted(Notice.objects.values_list("kind", flat=True))


def settled(model, how_many=1, **fields):
    fields = {"created_at": NOON, "fate": Fate.SENT} | fields
    return model.objects.bulk_create(model(**fields) for _ in range(how_many))


@pytest.mark.both_databases
def test_the_outbox_is_kept_for_thirty_days(ada, bo, mailbox):
    match = tables.start(ada, bo, now=NOON)
    run_at(at(minutes=5))
    turns.resign(match.pk, ada, at(minutes=6))
    run_at(at(days=1))
    before = kinds()
    assert {"started", "your_turn", "ended"} <= set(before)
    prune_at(at(days=30))
    assert kinds() == before
    assert Message.objects.count() == len(mailbox.mails) > 0
    prune_at(at(days=32))
    assert (kinds(), Message.objects.count()) == (["ended", "ended"], 0)


@pytest.mark.both_databases
def test_talk_at_an_old_table_does_not_tell_of_its_end_again(ada, bo, mailbox):
    match = tables.start(ada, bo, now=NOON)
    turns.resign(match.pk, ada, at(minutes=6))
    run_at(at(days=1))
    prune_at(LATER)
    chat.say(match.pk, ada, "Again, @bo?", LATER)
    run_at(LATER + timedelta(hours=1))
    assert list(Message.objects.values_list("notices__kind", flat=True)) == ["mention"]


@pytest.mark.both_databases
def test_a_turn_that_outlasts_the_outbox_is_not_announced_again(ada, bo, boss, mailbox):
    match = tables.start(ada, bo, now=NOON)
    run_at(at(minutes=5))
    tables.play(match, "1x3", now=at(minutes=6))
    run_at(at(minutes=10))
    officials.pause(match.pk, boss, "A dispute", at(minutes=11))
    run_at(at(minutes=20))
    told = Notice.objects.filter(kind="your_turn", fate=Fate.SENT)
    assert sorted(told.values_list("version", flat=True)) == [1, 2]
    prune_at(LATER)
    assert list(told.values_list("version", flat=True)) == [2]


@pytest.mark.both_databases
def test_a_notice_stays_while_its_event_or_its_message_is_due(ada, bo):
    match = tables.start(ada, bo, now=NOON)
    tables.play(match, "1x3", now=NOON)
    settled(Notice, kind="started", player=ada, match=match, version=1)
    settled(Notice, kind="ladder", player=ada, fate=Fate.WAITING, due_at=LATER)
    settled(Notice, kind="vacation", player=ada)
    (retried,) = settled(Message, fate=Fate.WAITING, due_at=LATER)
    retried.notices.set(settled(Notice, kind="account"))
    prune_at(LATER)
    assert kinds() == ["account", "ladder", "started", "vacation"]
    match.events.update(due_at=None)
    Message.objects.update(due_at=None)
    prune_at(LATER)
    assert kinds() == ["ladder", "vacation"]


@pytest.mark.both_databases
def test_the_last_failure_stays_on_the_notices_page(ada, bo):
    for player, problem in ((ada, "Old"), (ada, "Refused"), (bo, "Refused"), (bo, "")):
        settled(Message, player=player, channel=Channel.EMAIL, attempts=1, problem=problem)
    settled(Message, player=ada, channel=Channel.EMAIL, fate=Fate.DROPPED)
    settled(Message, player=ada, channel=Channel.PUSH, attempts=1)
    prune_at(LATER)
    assert [preferences.latest_problem(p, Channel.EMAIL) for p in (ada, bo)] == ["Refused", ""]
    assert Message.objects.count() == 1


@pytest.mark.both_databases
def test_expired_logins_counts_and_saved_mail_go(settings, tmp_path):
    settings.MAIL_DIR = tmp_path
    for name in ("20270701-120000-1.eml", "20270801-120000-2.eml", "1-of-my-own.eml"):
        (tmp_path / name).touch()
    with time_machine.travel(NOON):
        for key, days in (("old", 39), ("live", 41)):
            Session.objects.create(session_key=key, expire_date=at(days=days))
            cache.set(key, 1, days * 24 * 60 * 60)
    prune_at(LATER)
    assert list(Session.objects.values_list("pk", flat=True)) == ["live"]
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM throttle_cache")
        assert cursor.fetchall() == [(cache.make_key("live"),)]
    left = sorted(path.name for path in tmp_path.iterdir())
    assert left == ["1-of-my-own.eml", "20270801-120000-2.eml"]


@pytest.mark.both_databases
def test_a_backlog_goes_in_batches_and_a_run_ends_on_time(monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 3)
    settled(Message, 10)
    settled(Notice, 10, kind="account")
    ticks = (LATER + timedelta(seconds=25 * tick) for tick in count())
    pruning.prune(lambda: next(ticks))
    assert (Message.objects.count(), Notice.objects.count()) == (7, 7)
    prune_at(LATER)
    assert (Message.objects.count(), Notice.objects.count()) == (0, 0)


@pytest.mark.sqlite
def test_with_nothing_to_do_it_only_reads_indexes_of_age():
    """PostgreSQL's plans depend on statistics, so tests/tools/test_site_speed.py checks those."""
    with CaptureQueriesContext(connection) as queries:
        prune_at(LATER)
    with connection.cursor() as cursor:
        indexes = ("message_age", "notice_age", "session_expire_date", "throttle_cache_expires")
        # The next two read the digests of deleted accounts, and rooms, which have no one age.
        aged = queries.captured_queries[:4] + queries.captured_queries[6:]
        for query, index in zip(aged, (*indexes, *["guest_last_seen"] * 2), strict=True):
            cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}")
            assert index in str(cursor.fetchall())
