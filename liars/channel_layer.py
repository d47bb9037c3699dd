import asyncio
import sys
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, for a process whose requests and tasks send from other threads."""

    _sockets_loop: asyncio.AbstractEventLoop | None = None

    def __init__(self) -> None:
        # By default a socket is dropped from its groups after a day. Tabs stay open for longer.
        super().__init__(group_expiry=sys.maxsize)

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        loop = self._sockets_loop
        if loop is not None and loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), loop)
