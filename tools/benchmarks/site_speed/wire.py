"""A keep-alive HTTP client that costs far less than the request does."""

import asyncio
import gzip
import json
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode

_CSRF_TOKEN = "a" * 32
# Well before the server closes an idle connection, so that the two never cross.
_LONGEST_IDLE_SECONDS = 2


def cookies_of(player):
    return f"sessionid={player.session}; csrftoken={_CSRF_TOKEN}"


class Connection:
    def __init__(self, port):
        self.port = port

    async def open(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.used_at = time.monotonic()

    async def api(self, player, path, body=None):
        """A POST if there is a body."""
        header = f"Authorization: Bearer {player.token}\r\nContent-Type: application/json\r\n"
        method, content = ("GET", "") if body is None else ("POST", body and json.dumps(body))
        return json.loads(await self.send(method, f"/api/v1{path}", header, content or ""))

    async def page(self, player, path, form=None, htmx=False):
        """A POST if there is a form."""
        headers = f"Cookie: {cookies_of(player)}\r\n"
        headers += "HX-Request: true\r\n" * htmx
        if form is None:
            return (await self.send("GET", path, headers)).decode()
        headers += "Content-Type: application/x-www-form-urlencoded\r\n"
        body = urlencode({**form, "csrfmiddlewaretoken": _CSRF_TOKEN})
        return (await self.send("POST", path, headers, body)).decode()

    async def send(self, method, path, headers="", body=""):
        if time.monotonic() - self.used_at > _LONGEST_IDLE_SECONDS:
            self.writer.close()
            await self.open()
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n{headers}"
            f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower().split("\r\n")
        fields = dict(line.split(": ", 1) for line in lines if line)
        if "content-length" in fields:
            content = await self.reader.readexactly(int(fields["content-length"]))
        else:
            content = await self._chunks()
        self.used_at = time.monotonic()
        if fields.get("content-encoding") == "gzip":
            content = gzip.decompress(content)
        assert status.split()[1] in ("200", "201"), f"{method} {path}: {status} {content[:300]}"
        return content

    async def _chunks(self):
        content, size = b"", None
        while size != 0:
            size = int(await self.reader.readline(), 16)
            content += (await self.reader.readexactly(size + 2))[:-2]
        return content


@asynccontextmanager
async def connected(port):
    connection = Connection(port)
    await connection.open()
    try:
        yield connection
    finally:
        connection.writer.close()
