"""The writers of one process take SQLite in turn."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from games.matches.models import Heartbeat
from liars.sqlite.fair_lock import FairLock
from tests.support.site import wait_for
from tests.support.times import NOON

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


def write(key):
    with closing(connection):
        Heartbeat.objects.create(pk=key, at=NOON)


def test_whoever_lets_go_comes_after_those_who_were_waiting():
    def take_a_turn(name):
        assert lock.acquire(60)
        order.append(name)
        lock.release()

    lock, order = FairLock(), []
    lock.acquire(0)
    with ThreadPoolExecutor() as threads:
        for place in (2, 3):
            threads.submit(take_a_turn, place)
            wait_for(lambda place=place: len(lock.queue) == place, "a place in line")
        assert not lock.acquire(0)
        lock.release()
        take_a_turn("again")
    assert order == [2, 3, "again"]


@pytest.mark.parametrize("ending", ["commit", "rollback", "close", "failed statement"])
def test_a_write_waits_for_a_transaction_however_that_ends(monkeypatch, ending):
    # For the line only. SQLite's own wait was set when this thread connected.
    connection.ensure_connection()
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0)
    with ThreadPoolExecutor(1) as other:
        with suppress(IntegrityError), transaction.atomic():
            refusal = other.submit(write, 1).exception()
            assert isinstance(refusal, OperationalError)
            assert refusal.__cause__ is None, "It went past the line, to SQLite."
            if ending == "rollback":
                transaction.set_rollback(True)
            elif ending == "close":
                connection.close()
            elif ending == "failed statement":
                Heartbeat.objects.create(pk=1, at=None)
        other.submit(write, 1).result()
    connection.close()
