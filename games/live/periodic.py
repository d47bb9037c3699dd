"""Work that open sockets need now and then, done for all of this process's together."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import Generic, TypeVar

from channels.db import database_sync_to_async
from django.db import DatabaseError

logger = logging.getLogger(__name__)

T = TypeVar("T")

_BATCH = 1000


async def in_thread(function: Callable[..., T], *args: object) -> T:
    # Not thread-sensitive, or every socket would queue for one database thread.
    result: T = await database_sync_to_async(function, thread_sensitive=False)(*args)
    return result


class PeriodicJob(Generic[T]):
    """Runs `work` on all its members every so many seconds, and at once on any that is hurried."""

    def __init__(self, work: Callable[[list[T]], Awaitable[None]], seconds: float) -> None:
        self.work, self.seconds = work, seconds
        self.members: set[T] = set()
        self.hurried: set[T] = set()
        self.task: asyncio.Task[None] | None = None

    @contextlib.contextmanager
    def including(self, member: T) -> Iterator[None]:
        if self.task is None or self.task.done():
            self.woken = asyncio.Event()
            self.task = asyncio.create_task(self._keep_working())
        self.members.add(member)
        try:
            yield
        finally:
            self.members.discard(member)
            self.hurried.discard(member)

    def hurry(self, member: T) -> None:
        if member in self.members:
            self.hurried.add(member)
            self.woken.set()

    async def _keep_working(self) -> None:
        next_round = time.monotonic() + self.seconds
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(next_round - time.monotonic()):
                    await self.woken.wait()
            self.woken.clear()
            due, self.hurried = list(self.hurried), set()
            if time.monotonic() >= next_round:
                due, next_round = list(self.members), time.monotonic() + self.seconds
            for start in range(0, len(due), _BATCH):
                await self._try(due[start : start + _BATCH])

    async def _try(self, batch: list[T]) -> None:
        """A batch that fails is tried again in the next round."""
        try:
            await self.work(batch)
        except Exception as error:
            logger.error(
                "Work for sockets is put off: %r",
                error,
                exc_info=not isinstance(error, DatabaseError),
                extra={"repeats": True},
            )
