"""Carries hints from any thread of any process to the sockets that listen for them.

Each web process subscribes once, to every hint, and keeps its own list of the sockets in each
group. A socket that subscribed by itself could not open while Redis was down.

The layer is used from one thread only, which keeps one connection to Redis open. The in-memory
layer is not thread-safe, and `async_to_sync` would connect to Redis anew for each hint.
"""

import asyncio
import atexit
import contextlib
import logging
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Coroutine
from concurrent import futures
from typing import Any, TypeAlias

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

Hint: TypeAlias = dict[str, str]
Listener: TypeAlias = Callable[[Hint], None]

_LAYER_GROUP = "hints"
_GIVE_UP_SECONDS = 2
_RETRY_SECONDS = 1

_layer_loop = asyncio.new_event_loop()
_starting = threading.Lock()
_layer_thread = threading.Thread(target=_layer_loop.run_forever, name="hints", daemon=True)


def send(groups: Collection[str], hint: Hint) -> None:
    """No request or task waits for it. The hint is lost if Redis does not take it."""
    sending = _start(_send({"type": "hint", "groups": list(groups), "hint": hint}))
    if threading.current_thread() is threading.main_thread():
        # A command, such as one that suspends a player, may exit straight afterwards.
        sending.result()


async def _send(message: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    try:
        # Without a time limit, hints would pile up for as long as Redis was frozen.
        await asyncio.wait_for(layer.group_send(_LAYER_GROUP, message), _GIVE_UP_SECONDS)
    except Exception as error:
        logger.warning("A hint was not sent: %r", error, extra={"repeats": True})


def _start(coroutine: Coroutine[Any, Any, None]) -> futures.Future[None]:
    with _starting:
        if not _layer_thread.is_alive():
            _layer_thread.start()
    return asyncio.run_coroutine_threadsafe(coroutine, _layer_loop)


class _Relay:
    """Receives on the layer's thread, and calls the listeners on the sockets' event loop."""

    def __init__(self) -> None:
        self.listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self.receiving: futures.Future[None] | None = None
        self.has_tried = threading.Event()

    @contextlib.asynccontextmanager
    async def listening(self, groups: Collection[str], listener: Listener) -> AsyncIterator[None]:
        """Calls the listener once with each hint on any of the groups. It must not block."""
        self.sockets_loop = asyncio.get_running_loop()
        self.receiving = self.receiving or _start(self._keep_receiving())
        if not self.has_tried.is_set():
            await asyncio.to_thread(self.has_tried.wait, _RETRY_SECONDS)
        for group in groups:
            self.listeners[group].add(listener)
        try:
            yield
        finally:
            for group in groups:
                self.listeners[group].discard(listener)
                if not self.listeners[group]:
                    del self.listeners[group]

    async def _keep_receiving(self) -> None:
        layer: Any = get_channel_layer()
        atexit.register(lambda: futures.wait([_start(layer.flush())], _GIVE_UP_SECONDS))
        channel = await self._subscribe(layer)
        while True:
            message = await layer.receive(channel)
            if self.listeners:
                self.sockets_loop.call_soon_threadsafe(self._deliver, message)

    async def _subscribe(self, layer: Any) -> str:
        """Tries until it works. After that, the layer recovers from outages by itself."""
        while True:
            try:
                channel: str = await layer.new_channel()
                await layer.group_add(_LAYER_GROUP, channel)
                return channel
            except Exception as error:
                logger.warning("Sockets hear no hints: %r", error, extra={"repeats": True})
                await layer.flush()
            finally:
                self.has_tried.set()
            await asyncio.sleep(_RETRY_SECONDS)

    def _deliver(self, message: dict[str, Any]) -> None:
        groups = message["groups"]
        for listener in {each for group in groups for each in self.listeners.get(group, ())}:
            listener(message["hint"])


listening = _Relay().listening
