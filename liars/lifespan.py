"""Keeps the heartbeat for as long as this process serves requests."""

import asyncio
import logging
from concurrent.futures import Executor

from django.db import close_old_connections
from django.utils import timezone

from games.health.failures import FailureLog
from games.matches import heartbeat
from liars import memory
from liars.body_limit import Message, Receive, Send

logger = logging.getLogger(__name__)


class Lifespan:
    """A beat needs the event loop, a request thread and the database, just as a move does."""

    def __init__(self, request_threads: Executor) -> None:
        self.request_threads = request_threads
        self.failures = FailureLog(
            logger,
            logging.ERROR,
            "The heartbeat has stopped, and every clock with it: %r",
            "The heartbeat is back, and clocks run again.",
        )

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        await receive()
        # Before the first request, so that no page shows a deadline that lacks the outage.
        await self._beat()
        beating = asyncio.create_task(self._keep_beating())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        beating.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(heartbeat.BEAT_SECONDS)
            await self._beat()
            memory.give_back_what_is_free()

    async def _beat(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self.request_threads, _renew)
        except Exception as error:
            self.failures.failed(error)
        else:
            self.failures.worked()


def _renew() -> None:
    try:
        heartbeat.renew(timezone.now)
    finally:
        close_old_connections()
