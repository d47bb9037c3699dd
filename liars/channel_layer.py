"""The channel layers. Each also sends from any thread, with no event loop of the sender's own."""

import asyncio
import sys
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer

from liars.lib import redis_link

Messages = dict[str, dict[str, Any]]


class ThreadSafeChannelLayer(InMemoryChannelLayer):
    _sockets_loop: asyncio.AbstractEventLoop | None = None

    def __init__(self) -> None:
        # By default a socket is dropped from its groups after a day. Tabs stay open for longer.
        super().__init__(group_expiry=sys.maxsize)

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    def send_to_groups(self, messages: Messages) -> None:
        loop = self._sockets_loop
        if loop is not None and loop.is_running():
            for group, message in messages.items():
                asyncio.run_coroutine_threadsafe(self.group_send(group, message), loop)


class RedisChannelLayer(RedisPubSubChannelLayer):
    def send_to_groups(self, messages: Messages) -> None:
        """In one round trip. From a thread, `group_send` would connect anew each time."""
        batch = redis_link.client().pipeline(transaction=False)
        for group, message in messages.items():
            packed = self.serialize(message)  # type: ignore[no-untyped-call]
            batch.publish(redis_link.GROUP_PREFIX + group, packed)
        redis_link.attempt(batch.execute)
