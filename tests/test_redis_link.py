"""However many calls a request makes on a frozen Redis, it waits for it once."""

import asyncio
import queue
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from types import SimpleNamespace

import pytest

from liars.lib import broadcast, redis_link
from tests.support import tables


@pytest.fixture
def frozen(settings, monkeypatch):
    """A server that takes connections and says nothing. Calling it counts them."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        settings.REDIS_URL = f"redis://127.0.0.1:{server.getsockname()[1]}"
        monkeypatch.setattr(redis_link, "client", cache(redis_link.client.__wrapped__))
        monkeypatch.setattr(redis_link, "_failed_at", None)
        monkeypatch.setattr(redis_link, "REST_SECONDS", 60)

        def connections():
            try:
                server.accept()[0].close()
            except BlockingIOError:
                return 0
            return 1 + connections()

        yield connections


def test_a_move_waits_once(ada, bo, api, frozen, django_capture_on_commit_callbacks):
    match = tables.start(ada, bo)
    with django_capture_on_commit_callbacks(execute=True):
        answer = api(match.turn_player).post(
            f"/matches/{match.pk}/moves", {"version": 1, "move": "1x3"}
        )
    assert (answer.status_code, frozen()) == (200, 1)


def test_a_request_does_not_wait_for_its_hint(monkeypatch):
    answered, outcomes = threading.Event(), queue.Queue()

    async def group_send(group, message):
        outcomes.put(await asyncio.to_thread(answered.wait, 60))

    monkeypatch.setattr(broadcast, "_GIVE_UP_SECONDS", 90)
    monkeypatch.setattr(
        broadcast, "get_channel_layer", lambda: SimpleNamespace(group_send=group_send)
    )
    with ThreadPoolExecutor(1) as request:
        request.submit(broadcast.send, ["lobby"], {}).result()
    answered.set()
    assert outcomes.get(timeout=60)


def test_only_one_thread_sees_whether_redis_is_back(frozen, monkeypatch):
    monkeypatch.setattr(redis_link, "_failed_at", time.monotonic() - 61)
    ping = redis_link.client().ping
    with ThreadPoolExecutor(5) as threads:
        assert list(threads.map(redis_link.attempt, [ping] * 5)) == [None] * 5
    assert frozen() == 1
