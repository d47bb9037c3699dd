"""Signed-in sockets, opened as a browser opens them."""

import asyncio
from collections import deque
from itertools import cycle

from websockets.asyncio.client import connect
from websockets.protocol import State

from tools.benchmarks.site_speed.wire import cookies_of

SOCKETS = 2000
_AT_ONCE = 10


def open_socket(port, person, path):
    return connect(
        f"ws://127.0.0.1:{port}{path}",
        origin=f"http://127.0.0.1:{port}",
        additional_headers={"Cookie": cookies_of(person)},
        proxy=None,
        open_timeout=60,
        ping_interval=None,
        max_queue=None,
    )


class Audience:
    """Of every ten, seven are at tables of their own, two at home and one in the lobby."""

    def __init__(self, port, seated):
        self.port, self.sockets = port, deque()
        paths = cycle(["/ws/m/{}"] * 7 + ["/ws/home"] * 2 + ["/ws/lobby"])
        self.places = cycle([(person, next(paths).format(key)) for key, person in seated])

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        while self.sockets:
            await self.leave(min(_AT_ONCE, len(self.sockets)))

    async def arrive(self, count):
        for done in range(0, count, _AT_ONCE):
            some = range(min(_AT_ONCE, count - done))
            opening = (open_socket(self.port, *next(self.places)) for _ in some)
            self.sockets += await asyncio.gather(*opening)

    async def leave(self, count):
        """Those who came first."""
        await asyncio.gather(*(self.sockets.popleft().close() for _ in range(count)))

    def check_all_are_open(self):
        closed = sum(socket.state is not State.OPEN for socket in self.sockets)
        assert not closed, f"The site closed {closed} sockets."
