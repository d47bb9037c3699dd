import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]


class BodyLimit:
    """Reads a request's whole body before the app runs, and refuses one past the limit.

    A slow upload then holds no worker thread, and a chunked one gets the Content-Length
    without which Django's WSGI handler would read it as empty.
    """

    def __init__(self, app: Callable[..., Awaitable[None]], limit: int) -> None:
        self.app = app
        self.limit = limit

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        body, more = b"", True
        while more and max(declared, len(body)) <= self.limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
        if max(declared, len(body)) > self.limit:
            await self._refuse(send)
            return

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        headers.append((b"content-length", str(len(body)).encode()))
        await self.app({**scope, "headers": headers}, replay, send)

    async def _refuse(self, send: Send) -> None:
        detail = f"A request may carry at most {self.limit // 1024} KB."
        body = json.dumps({"code": "too_large", "detail": detail}).encode()
        headers = [(b"content-type", b"application/json")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": body})
