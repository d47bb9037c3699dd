"""Brings each group's hints to this process's sockets."""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, TypeAlias

from channels.layers import get_channel_layer
from django.conf import settings
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from liars.lib import redis_link
from liars.lib.failure_log import FailureLog

logger = logging.getLogger(__name__)

Listener: TypeAlias = Callable[[dict[str, str]], None]

# After this much silence Redis is pinged, and after as much again it is given up.
_QUIET_SECONDS = 5
_FIRST_WAIT_SECONDS = 1


class _Relay:
    """One subscription to every group, so that no socket opens or closes by Redis's leave.

    The layer's own receiver subscribes for each socket, and raises if Redis is away.
    """

    def __init__(self) -> None:
        self.listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self.task: asyncio.Task[None] | None = None
        # Not translated: the log.
        self.failures = FailureLog(
            logger, logging.WARNING, "Sockets hear nothing until Redis answers: %r"
        )

    @contextlib.asynccontextmanager
    async def listening(self, groups: Sequence[str], listener: Listener) -> AsyncIterator[None]:
        if self.task is None or self.task.done():
            self.has_tried = asyncio.Event()
            self.task = asyncio.create_task(self._keep_relaying())
        if not self.has_tried.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.has_tried.wait(), _FIRST_WAIT_SECONDS)
        for group in groups:
            self.listeners[group].add(listener)
        try:
            yield
        finally:
            for group in groups:
                self.listeners[group].discard(listener)
                if not self.listeners[group]:
                    del self.listeners[group]

    async def _keep_relaying(self) -> None:
        while True:
            try:
                await self._relay()
            except Exception as error:
                self.failures.failed(error)
            self.has_tried.set()
            await asyncio.sleep(redis_link.REST_SECONDS)

    async def _relay(self) -> None:
        assert settings.REDIS_URL
        layer: Any = get_channel_layer()
        redis = Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=_QUIET_SECONDS,
            socket_connect_timeout=_QUIET_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        async with redis, redis.pubsub() as subscription:
            await subscription.psubscribe(f"{redis_link.GROUP_PREFIX}*")
            is_pinged = False
            while True:
                message = await subscription.get_message(timeout=_QUIET_SECONDS)
                if message is None and is_pinged:
                    raise TimeoutError("Redis did not answer a ping.")  # Not translated: the log.
                if is_pinged := message is None:
                    await subscription.ping()
                elif message["type"] == "psubscribe":
                    self.failures.worked()
                    self.has_tried.set()
                elif message["type"] == "pmessage":
                    group = message["channel"].decode().removeprefix(redis_link.GROUP_PREFIX)
                    if listeners := self.listeners.get(group):
                        hint = layer.deserialize(message["data"])
                        for listener in listeners:
                            listener(hint)


_relay = _Relay()


@contextlib.asynccontextmanager
async def _listening_in_memory(groups: Sequence[str], listener: Listener) -> AsyncIterator[None]:
    layer: Any = get_channel_layer()
    channel = await layer.new_channel()

    async def pass_on() -> None:
        while True:
            listener(await layer.receive(channel))

    for group in groups:
        await layer.group_add(group, channel)
    passing = asyncio.create_task(pass_on())
    try:
        yield
    finally:
        passing.cancel()
        for group in groups:
            await layer.group_discard(group, channel)


def listening(
    groups: Sequence[str], listener: Listener
) -> contextlib.AbstractAsyncContextManager[None]:
    """Calls the listener with each hint. It must not wait, since others are next."""
    return (_relay.listening if settings.REDIS_URL else _listening_in_memory)(groups, listener)
