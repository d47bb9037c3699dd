"""A phone with a table open. It asks for what live.js and htmx would, as its page tells it to."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from html import unescape
from urllib.parse import urlencode

from tools.benchmarks.site_speed.sockets import open_socket
from tools.benchmarks.site_speed.wire import connected

_TRUST_MARK_SECONDS = 120
_PATIENCE_SECONDS = 120
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_LIVE = re.compile(r'<div id="live"[^>]*>')
_SYNCED = re.compile(r'<input [^>]*class="sync"[^>]*>')
_POSTS = re.compile(r'hx-post="([^"]*/(\w+))"')
_VERSION = re.compile(r'data-version="(\d+)"')
_FILES = re.compile(r'(?:href|src)="(/static/[^"]+)"')


class Phone:
    def __init__(self, http, person):
        self.http, self.person = http, person
        self.synced, self.posts, self.asked = {}, {}, []
        self.version, self.has_the_turn, self.shown_at = 0, False, None
        self.refreshed_at = time.perf_counter()
        self.heard = asyncio.Queue()
        # Held while a request is out, and notified after each.
        self.line = asyncio.Condition()

    async def _ask(self, path, form=None, htmx=True):
        self.asked.append(f"{'POST' if form else 'GET'} {path}")
        html = await self.http.page(self.person, path, form, htmx)
        self._take(html)
        return html

    def _take(self, html):
        inputs = map(_attributes, _SYNCED.findall(html))
        self.synced |= {each["name"]: each["value"] for each in inputs}
        self.posts |= {name: url for url, name in _POSTS.findall(html)}
        if (shown := _VERSION.search(html)) and int(shown[1]) > self.version:
            self.version, self.shown_at = int(shown[1]), time.perf_counter()
            self.has_the_turn = 'id="picker"' in html

    async def load(self, path, is_first_visit):
        """Returns the path of the page's socket."""
        html = await self._ask(path, htmx=False)
        for file in set(_FILES.findall(html)) if is_first_visit else ():
            await self.http.send("GET", unescape(file))
        live = _attributes(_LIVE.search(html)[0])
        self.updates = live["hx-get"]
        return live["ws-connect"]

    async def post(self, name, **fields):
        """Sends the form whose address ends in this name."""
        async with self.line:
            await self._ask(self.posts[name], self.synced | fields)
            self.line.notify_all()

    async def say(self, text):
        await self.post("chat", text=text)
        self.heard.put_nowait({})  # The page does not wait for the hint of its own words.

    async def listen(self, socket):
        async for message in socket:
            self.heard.put_nowait(json.loads(message))
        raise AssertionError(f"The site closed a socket: {socket.close_reason}")

    async def keep_current(self):
        while True:
            messages = [await self.heard.get()]
            async with self.line:
                messages += [self.heard.get_nowait() for _ in range(self.heard.qsize())]
                await self._catch_up(messages)
                self.line.notify_all()

    async def _catch_up(self, messages):
        """One request answers all the messages that came while the last was out."""
        is_refresh_owed = any("mark" not in message for message in messages)
        if news := next((each for each in reversed(messages) if "mark" in each), None):
            if news.get("html") and news["follows"] == self.synced["mark"]:
                self._take(news["html"])
            is_old = time.perf_counter() - self.refreshed_at > _TRUST_MARK_SECONDS
            is_refresh_owed |= is_old or news["mark"] != self.synced["mark"]
        if is_refresh_owed:
            self.refreshed_at = time.perf_counter()
            await self._ask(f"{self.updates}?{urlencode(self.synced)}")

    async def shows(self, version):
        """When it came to show that version, once it has also answered every hint so far."""
        async with asyncio.timeout(_PATIENCE_SECONDS), self.line:
            await self.line.wait_for(lambda: self.version >= version and self.heard.empty())
        return self.shown_at


def _attributes(tag):
    return {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag)}


@asynccontextmanager
async def opened(port, person, path, is_first_visit=False):
    async with connected(port) as http:
        phone = Phone(http, person)
        socket_path = await phone.load(path, is_first_visit)
        async with open_socket(port, person, socket_path) as socket, asyncio.TaskGroup() as group:
            tasks = group.create_task(phone.listen(socket)), group.create_task(phone.keep_current())
            yield phone
            for task in tasks:
                task.cancel()
