from collections.abc import Callable
from typing import TypeVar

from channels.db import database_sync_to_async

T = TypeVar("T")


async def in_thread(function: Callable[..., T], *args: object) -> T:
    # Not thread-sensitive, or every socket would queue for one database thread.
    result: T = await database_sync_to_async(function, thread_sensitive=False)(*args)
    return result
