"""The socket on which a program waits for its turn. It takes a token, and never a cookie."""

import asyncio
import contextlib
import json
import logging
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.layers import get_channel_layer
from django.utils import timezone
from redis import RedisError

from accounts import tokens
from accounts.models import Player
from games.live.threads import in_thread
from games.matches import queries
from games.matches.announce import player_group

logger = logging.getLogger(__name__)

# Hints can be lost, and the shortest clock is ten seconds.
RECHECK_SECONDS = 4
# Close codes from 4000 up are the application's. Ours add the status that HTTP would give.
_OWN_CLOSE_CODES = 4000
_INTERNAL_ERROR = 1011


class _Refused(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        self.status, self.code, self.detail = status, code, detail


def _admitted(authorization: str) -> Player:
    scheme, _, secret = authorization.partition(" ")
    player = tokens.owner(secret) if scheme.lower() == "bearer" else None
    if player is None:
        raise _Refused(401, "unauthorized", tokens.HOW_TO_SEND)
    if player.is_suspended(timezone.now()):
        raise _Refused(403, "forbidden", "You are suspended. Poll /me to finish your matches.")
    return player


def _waiting(authorization: str) -> dict[str, object]:
    player = _admitted(authorization)
    turns = queries.awaiting_move(player)
    return {
        "your_turn": [{"id": key, "version": version} for key, version in turns.items()],
        "invitations": queries.awaiting_answer(player),
    }


class TurnsConsumer(AsyncJsonWebsocketConsumer):
    """Sends all that waits for the account: at once, and then whenever that changes."""

    # Names no layer, or Channels would refuse the socket while Redis is down. See `_listen`.
    channel_layer_alias = "none"
    _tasks: tuple[asyncio.Task[None], ...] = ()

    async def connect(self) -> None:
        authorization = dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1")
        try:
            player = await in_thread(_admitted, authorization)
        except _Refused as refusal:
            await self._refuse(refusal)
            return
        self._hinted = asyncio.Event()
        await self.accept()
        work = (self._listen(player_group(player.pk)), self._keep_telling(authorization))
        self._tasks = tuple(map(asyncio.create_task, work))

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Moves come by HTTP, so whatever a client sends is ignored."""

    async def disconnect(self, code: int) -> None:
        for task in self._tasks:
            task.cancel()

    async def _listen(self, group: str) -> None:
        layer: Any = get_channel_layer()
        while True:
            with contextlib.suppress(RedisError):
                channel = await layer.new_channel()
                await layer.group_add(group, channel)
                try:
                    while True:
                        # The first time, for whatever changed while it was subscribing.
                        self._hinted.set()
                        await layer.receive(channel)
                finally:
                    # A cancellation must not turn into an error that the loop would outlive.
                    with contextlib.suppress(RedisError):
                        await layer.group_discard(group, channel)
            await asyncio.sleep(RECHECK_SECONDS)

    async def _refuse(self, refusal: _Refused) -> None:
        """Answers the handshake as the API would, since `close` could only say 403."""
        headers = [(b"content-type", b"application/json"), (b"www-authenticate", b"Bearer")]
        body = json.dumps({"code": refusal.code, "detail": refusal.detail}).encode()
        send: Any = self.base_send
        await send(
            {"type": "websocket.http.response.start", "status": refusal.status, "headers": headers}
        )
        await send({"type": "websocket.http.response.body", "body": body})

    async def _keep_telling(self, authorization: str) -> None:
        told = None
        try:
            while True:
                self._hinted.clear()
                if (waiting := await in_thread(_waiting, authorization)) != told:
                    await self.send_json(told := waiting)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._hinted.wait(), RECHECK_SECONDS)
        except _Refused as refusal:
            await self.close(_OWN_CLOSE_CODES + refusal.status, refusal.detail)
        except OSError:
            return  # The client left while a message was being sent.
        except Exception:
            # Left open, it would say nothing more while the program's clocks ran.
            logger.exception("A program's socket failed, and is closed.")
            await self.close(_INTERNAL_ERROR)
