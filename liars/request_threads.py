import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from liars.body_limit import Message, Receive, Send

_THREADS = 10


class RequestThreads:
    """Runs a WSGI app on a request whose body has come whole, and sends its answer whole.

    That is one change of thread each way. a2wsgi's own middleware streams, and makes five.
    """

    def __init__(self, app: Callable[..., Any]) -> None:
        self.app = app
        self.pool = ThreadPoolExecutor(_THREADS, "request")

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        body: Any = BytesIO((await receive())["body"])
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()
        environ = build_environ(scope, body)
        start, content = await loop.run_in_executor(self.pool, context.run, self._answer, environ)
        await send(start)
        await send({"type": "http.response.body", "body": content})

    def _answer(self, environ: Any) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            # Django puts a space before a cookie, which uvicorn would refuse.
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        response = self.app(environ, start_response)
        try:
            return start, b"".join(response)
        finally:
            response.close()
