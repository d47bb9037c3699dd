"""Notes when requests are answered, which tells a busy site from one that is stuck."""

from collections import deque
from collections.abc import Awaitable, Callable
from datetime import datetime

from django.utils import timezone

from liars.body_limit import Message, Receive, Send

# Many times what a process can answer while a beat may wait.
_MOST_KEPT = 10_000


class AnsweredRequests:
    def __init__(self, app: Callable[[Message, Receive, Send], Awaitable[None]]) -> None:
        self.app = app
        self.moments: deque[datetime] = deque(maxlen=_MOST_KEPT)
        # Pages can be read while the database takes no write, so they then prove nothing.
        self.only_writes_count = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async def note_and_send(message: Message) -> None:
            has_succeeded = message["type"] == "http.response.start" and message["status"] < 400
            if has_succeeded and (scope["method"] == "POST" or not self.only_writes_count):
                self.note()
            await send(message)

        await self.app(scope, receive, note_and_send)

    def note(self) -> None:
        self.moments.append(timezone.now())
