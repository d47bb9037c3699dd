"""What every socket has: its limits, its hints, and a queue of what it has to say."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import deque
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import Player
from games.limits import keys, places, rates
from games.live import hints
from games.live.refusals import Refused, suspension
from games.live.socket_maintenance import Chore
from games.live.threads import in_thread
from games.matches.announce import player_group
from games.matches.errors import TooMany

MESSAGES_A_MINUTE = 60
# For a client that does not read. Hints may be lost, and a list of turns replaces the last.
_MOST_UNSENT = 100


async def _renew_places(held: list[places.Place]) -> None:
    await asyncio.to_thread(places.renew, held, timezone.now())


_places = Chore(_renew_places, places.RENEW_SECONDS)


class Socket(AsyncWebsocketConsumer):
    # Names no layer, or Channels would fail while Redis is down. `hints` listens instead.
    channel_layer_alias = "none"
    player: Player | None = None

    def identify(self) -> None:
        """Sets `player`, or raises `Refused`. It runs on a thread, as does `admit`."""

    def admit(self) -> list[str]:
        """The groups to hear besides the player's own. May raise `Refused`."""
        return []

    async def opened(self) -> None:
        """Whatever it starts, it ends through `until_closed`."""

    def hear(self, hint: dict[str, str]) -> None:
        raise NotImplementedError

    @property
    def address(self) -> str:
        client = self.scope.get("client")
        return client[0] if client else ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.name = secrets.token_hex(12)
        self._place: places.Place | None = None
        self._unsent: deque[dict[str, Any]] = deque(maxlen=_MOST_UNSENT)
        self._sending: asyncio.Task[None] | None = None
        self._is_ending = False
        self._minute_ends, self._received = 0.0, 0
        # Not in `disconnect`, which Channels skips after an error.
        async with contextlib.AsyncExitStack() as self.until_closed:
            self.until_closed.push_async_callback(self._let_go)
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        try:
            groups = await in_thread(self._enter)
        except Refused as refusal:
            await refusal.answer_handshake(self.base_send)
            return
        if self._place:
            self.until_closed.enter_context(_places.including(self._place))
        await self.until_closed.enter_async_context(hints.listening(groups, self.hear))
        # Queued, so that no hint can overtake it.
        self._queue({"type": "websocket.accept"})
        await self.opened()

    def _enter(self) -> list[str]:
        now = timezone.now()
        try:
            self.identify()
            who = keys.of_visitor(self.player, self.address)
            rate = rates.PLAYERS_CONNECTIONS if self.player else rates.STRANGERS_CONNECTIONS
            rate.spend(who, now)
            if self.player and (refusal := suspension(self.player, now)):
                raise refusal
            groups = self.admit()
            most = places.MOST_FOR_A_PLAYER if self.player else places.MOST_FOR_AN_ADDRESS
            self._place = places.take(who, self.name, most, now)
        except TooMany as limit:
            raise Refused.for_now(limit) from None
        return [*groups, player_group(self.player.pk)] if self.player else groups

    async def _let_go(self) -> None:
        self._is_ending = True
        if self._sending:
            self._sending.cancel()
        if self._place:
            await asyncio.to_thread(places.give_up, self._place)

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Moves and chat come by HTTP, so whatever a client sends is only counted."""
        if time.monotonic() >= self._minute_ends:
            self._minute_ends, self._received = time.monotonic() + 60, 0
        self._received += 1
        if self._received > MESSAGES_A_MINUTE:
            why = ngettext(
                "That is over %(count)d message a minute.",
                "That is over %(count)d messages a minute.",
                MESSAGES_A_MINUTE,
            )
            self.end(Refused(429, TooMany.code, why % {"count": MESSAGES_A_MINUTE}))

    def say(self, content: object) -> None:
        self._queue({"type": "websocket.send", "text": json.dumps(content)})

    def end(self, why: Refused) -> None:
        self._queue({"type": "websocket.close", "code": why.close_code, "reason": why.close_reason})
        self._is_ending = True

    def _queue(self, message: dict[str, Any]) -> None:
        """So that one slow client holds up no other."""
        if not self._is_ending:
            self._unsent.append(message)
            self._sending = self._sending or asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        send: Any = self.base_send
        # uvicorn raises the first if the client has left, and the second if it closed the socket.
        with contextlib.suppress(OSError, RuntimeError):
            while self._unsent:
                await send(self._unsent.popleft())
        self._sending = None
