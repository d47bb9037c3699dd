"""A heartbeat that waits in line with requests: when that is an outage, and when it is not."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.matches import heartbeat
from games.matches.models import ClockCredit, Heartbeat
from liars.answered_requests import AnsweredRequests
from liars.lifespan import Lifespan
from liars.ops.health import clock_steps
from tests.support.times import NOON, at


def outages():
    stops = ClockCredit.objects.values_list("starts_at", "ends_at")
    return [(end - start).total_seconds() for start, end in stops]


@pytest.mark.parametrize(
    ("served", "landed", "recorded"),
    [([2, 4, 6], 7, []), ([1, 2, 6], 7, [7]), ([2, 4], 7, [7]), (range(11), 11, [11])],
    ids=["busy", "stuck midway", "stuck at the end", "too slow to play on"],
)
def test_a_late_beat_is_an_outage_unless_requests_got_through(db, served, landed, recorded):
    heartbeat.renew(lambda: NOON)
    heartbeat.renew(lambda: at(seconds=landed), at(seconds=1), [at(seconds=n) for n in served])
    assert outages() == recorded
    # Nobody times out over a move that may be in the line behind the beat.
    assert Heartbeat.objects.get().at == at(seconds=landed if recorded else 1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("waits_for", "method", "status", "recorded"),
    [
        ("a thread", "GET", 200, []),
        ("a thread", "POST", 500, [4]),
        ("the database", "POST", 200, []),
        ("the database", "GET", 200, [4]),
    ],
)
def test_which_answers_show_that_the_site_is_up(
    time_machine, monkeypatch, waits_for, method, status, recorded
):
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": status})

    def four_seconds_of_answers(*_, **__):
        for _ in range(4):
            time_machine.shift(timedelta(seconds=1))
            asyncio.run(answered({"method": method}, None, lambda _: asyncio.sleep(0)))

    async def start_and_stop():
        await Lifespan(threads, answered)({}, lambda: asyncio.sleep(0), lambda _: asyncio.sleep(0))

    time_machine.move_to(NOON, tick=False)
    heartbeat.renew(timezone.now)
    answered = AnsweredRequests(app)
    with ThreadPoolExecutor(1) as threads:
        if waits_for == "a thread":
            threads.submit(four_seconds_of_answers)
        else:
            monkeypatch.setattr(clock_steps, "recover", four_seconds_of_answers)
        asyncio.run(start_and_stop())
        threads.submit(lambda: connection.close())
    assert outages() == recorded
