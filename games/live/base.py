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

from accounts import site
from accounts.models import Player
from games.limits import keys, open_sockets, rates
from games.live.periodic import PeriodicJob, in_thread
from games.live.refusals import Refused, sign_in_required, suspension
from games.matches.announce import player_group
from games.matches.errors import TooMany
from liars.lib import broadcast
from liars.lib.rechecks import EVERY_SOCKET

MESSAGES_A_MINUTE = 60
# Older messages to a client that does not read are dropped. Hints may be lost in any case, and
# each list of turns replaces the one before.
_MOST_UNSENT = 100


async def _renew_slots(held: list[open_sockets.SocketSlot]) -> None:
    await asyncio.to_thread(open_sockets.renew, held, timezone.now())


_slot_renewal = PeriodicJob(_renew_slots, open_sockets.RENEW_SECONDS)


class Socket(AsyncWebsocketConsumer):
    # Names no layer, or Channels would fail while Redis is down. `broadcast` listens instead.
    channel_layer_alias = "none"
    player: Player | None = None

    def identify(self) -> None:
        """Sets `player`, or raises `Refused`. It runs on a thread, as does `admit`."""

    def admit(self) -> list[str]:
        """The groups to hear besides the player's own. May raise `Refused`."""
        return []

    async def opened(self) -> None:
        """Runs once the socket is open. It registers its clean-up with `until_closed`."""

    def hear(self, hint: broadcast.Hint) -> None:
        raise NotImplementedError

    @property
    def address(self) -> str:
        client = self.scope.get("client")
        return client[0] if client else ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.name = secrets.token_hex(12)
        self._slot: open_sockets.SocketSlot | None = None
        self._unsent: deque[dict[str, Any]] = deque(maxlen=_MOST_UNSENT)
        self._sending: asyncio.Task[None] | None = None
        self._is_ending = False
        self._minute_ends, self._received = 0.0, 0
        # Not in `disconnect`, which Channels skips after an error.
        async with contextlib.AsyncExitStack() as self.until_closed:
            self.until_closed.push_async_callback(self._clean_up)
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        try:
            groups = await in_thread(self._enter)
        except Refused as refusal:
            await refusal.answer_handshake(self.base_send)
            return
        if self._slot:
            self.until_closed.enter_context(_slot_renewal.including(self._slot))
        await self.until_closed.enter_async_context(broadcast.listening(groups, self.hear))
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
            if self.player and self.player.is_suspended(now):
                raise suspension()
            if refusal := sign_in_required(self.player, site.current()):
                raise refusal
            groups = [*self.admit(), EVERY_SOCKET]
            most = (
                open_sockets.MOST_FOR_A_PLAYER if self.player else open_sockets.MOST_FOR_AN_ADDRESS
            )
            self._slot = open_sockets.take(who, self.name, most, now)
        except TooMany as limit:
            raise Refused.for_now(limit) from None
        return [*groups, player_group(self.player.pk)] if self.player else groups

    async def _clean_up(self) -> None:
        self._is_ending = True
        if self._sending:
            self._sending.cancel()
        if self._slot:
            await asyncio.to_thread(open_sockets.give_up, self._slot)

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
        """Each socket has its own queue, so that a slow client holds up no other."""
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
