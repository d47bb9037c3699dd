import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from django.conf import settings

from games.rosters.limits import MOST_BYTES
from liars.middleware import POLICY

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

USUAL_LIMIT = 64 * 1024
SECONDS_TO_SEND = 60


def limit_for(path: str) -> int:
    if re.fullmatch("/api/v1/tournaments/[^/]+/roster", path):
        return MOST_BYTES
    if re.fullmatch("/tournaments/[^/]+/desk/roster", path):
        # Room for the form around the file, and to refuse a larger one on a page.
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return USUAL_LIMIT


class BodyLimit:
    """Reads a request's whole body before the app runs, and refuses one past the limit.

    A slow upload then holds no worker thread, and a chunked one gets the Content-Length
    without which Django's WSGI handler would read it as empty.
    """

    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        body, more, limit = bytearray(), True, limit_for(scope["path"])
        try:
            async with asyncio.timeout(SECONDS_TO_SEND):
                while more and max(declared, len(body)) <= limit:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            detail = f"A request’s body must arrive within {SECONDS_TO_SEND} seconds."
            await _refuse(send, 408, "too_slow", detail, (b"connection", b"close"))
            return
        if max(declared, len(body)) > limit:
            detail = f"A request may carry at most {limit // 1024:,} KB."
            await _refuse(send, 413, "too_large", detail)
            return

        async def replay() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        headers.append((b"content-length", str(len(body)).encode()))
        await self.app({**scope, "headers": headers}, replay, send)


async def _refuse(
    send: Send, status: int, code: str, detail: str, *more_headers: tuple[bytes, bytes]
) -> None:
    body = json.dumps({"code": code, "detail": detail}).encode()
    headers = [(b"content-type", b"application/json"), *more_headers]
    headers.append((b"content-security-policy", POLICY.encode()))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
