"""Keeps the heartbeat for as long as this process serves requests."""

import asyncio
import logging
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from datetime import datetime

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.utils import timezone

from accounts import site
from games.matches import heartbeat
from liars.answered_requests import AnsweredRequests
from liars.body_limit import Message, Receive, Send
from liars.ops.backup import lineage
from liars.ops.health import clock_steps, proxy, storage

logger = logging.getLogger(__name__)


class Lifespan:
    """A beat needs all that a move needs: proxy, event loop, a request thread and disk space."""

    def __init__(self, request_threads: Executor, answered: AnsweredRequests) -> None:
        self.request_threads, self.answered = request_threads, answered
        # The check has its own thread, since looking up a lost host name can take many seconds.
        self.proxy_thread = ThreadPoolExecutor(1, "proxy-check")
        self.last_looked = timezone.now()
        self.has_noted_address = False
        self.is_failing = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        await receive()
        # Before the first request, so that no page shows a deadline that lacks the outage.
        await self._beat()
        beating = asyncio.create_task(self._keep_beating())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        beating.cancel()
        await asyncio.to_thread(storage.empty_journal)
        await send({"type": "lifespan.shutdown.complete"})

    async def _keep_beating(self) -> None:
        began = time.monotonic()
        while True:
            await asyncio.sleep(began + heartbeat.BEAT_SECONDS - time.monotonic())
            began = time.monotonic()
            await self._beat()

    async def _beat(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            proxy_answers, queued_at = await self._ask_proxy(), timezone.now()
            await loop.run_in_executor(self.request_threads, self._renew, proxy_answers, queued_at)
        except Exception as error:
            logger.error(
                "The heartbeat has stopped, and every clock with it: %r",
                error,
                extra={"repeats": True},
            )
            self.is_failing = True
            self.answered.moments.clear()
        else:
            if self.is_failing:
                logger.info("The heartbeat is back, and clocks run again.")
            self.is_failing = False

    async def _ask_proxy(self) -> bool | None:
        """Whether it answers. None if there is none to ask."""
        if not settings.PROXY_CHECK:
            return None
        asking = asyncio.get_running_loop().run_in_executor(self.proxy_thread, proxy.answers)
        try:
            return await asyncio.wait_for(asking, proxy.PATIENCE_SECONDS)
        except TimeoutError:
            return False

    def _renew(self, proxy_answers: bool | None, queued_at: datetime) -> None:
        self.answered.only_writes_count = True
        self.answered.note()
        try:
            # A connection that stays open would not notice that SQLite's file has gone.
            connection.close()
            # First, since a site whose disk is full still shows pages.
            site.refresh()
            storage.check_room()
            if not self.has_noted_address:
                lineage.note_address()
                self.has_noted_address = True
            clock_steps.recover(timezone.now, saw_it_step=timezone.now() < self.last_looked)
            self.last_looked = timezone.now()
            self.answered.note()
            is_cut_off = proxy_answers is not None and proxy.cuts_the_site_off(proxy_answers)
            if not is_cut_off:
                heartbeat.renew(timezone.now, queued_at, self.answered.moments)
        except DatabaseError:
            storage.last_write_failed.set()
            raise
        finally:
            self.answered.only_writes_count = False
            close_old_connections()
        storage.last_write_failed.clear()
        if is_cut_off:
            raise proxy.ProxyDown
