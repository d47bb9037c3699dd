"""A keep-alive HTTP client that costs far less than the request does."""

import asyncio
import gzip
import json
from contextlib import asynccontextmanager


class Connection:
    def __init__(self, port, reader, writer):
        self.port, self.reader, self.writer = port, reader, writer

    async def api(self, player, path, body=None):
        """A POST if there is a body."""
        header = f"Authorization: Bearer {player.token}\r\nContent-Type: application/json\r\n"
        method, content = ("GET", "") if body is None else ("POST", body and json.dumps(body))
        return json.loads(await self.send(method, f"/api/v1{path}", header, content or ""))

    async def page(self, player, path, headers=""):
        cookie = f"Cookie: sessionid={player.session}; csrftoken={'a' * 32}\r\n"
        return (await self.send("GET", path, cookie + headers)).decode()

    async def send(self, method, path, headers="", body=""):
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
    """Use it at once: the server closes a connection that idles for five seconds."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        yield Connection(port, reader, writer)
    finally:
        writer.close()
