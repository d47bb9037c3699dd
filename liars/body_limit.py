"""Limits the size of a request's body, and the time that it may take to arrive."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from csp.utils import build_policy
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.rosters.limits import MOST_BYTES

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

USUAL_LIMIT = 64 * 1024
SECONDS_TO_SEND = 60


def limit_for(path: str) -> int:
    if re.fullmatch("/api/v1/tournaments/[^/]+/roster", path):
        return MOST_BYTES
    if re.fullmatch("/(clubs|tournaments)/[^/]+/desk/roster", path):
        # Room for the form around the file, and to refuse a larger one on a page.
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if path == "/admin/accounts/sitesettings/":
        # The longest terms, in a script whose every letter a form sends as twelve bytes.
        return 5 * USUAL_LIMIT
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
            detail = ngettext(
                "A request’s body must arrive within %(count)d second.",
                "A request’s body must arrive within %(count)d seconds.",
                SECONDS_TO_SEND,
            ) % {"count": SECONDS_TO_SEND}
            await _refuse(send, 408, *_as_json("too_slow", detail), (b"connection", b"close"))
            return
        if max(declared, len(body)) > limit:
            detail = _("A request may carry at most %(size)s KB.") % {
                "size": number_format(limit // 1024, force_grouping=True)
            }
            answer = _as_page(detail) if _wants_a_page(scope) else _as_json("too_large", detail)
            await _refuse(send, 413, *answer)
            return

        async def replay() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        headers.append((b"content-length", str(len(body)).encode()))
        await self.app({**scope, "headers": headers}, replay, send)


def _wants_a_page(scope: Message) -> bool:
    accepted = dict(scope["headers"]).get(b"accept", b"")
    return b"text/html" in accepted and not scope["path"].startswith("/api/")


def _as_page(detail: str) -> tuple[bytes, bytes]:
    page = render_to_string("413.html", {"problem": detail})
    return b"text/html; charset=utf-8", page.encode()


def _as_json(code: str, detail: str) -> tuple[bytes, bytes]:
    return b"application/json", json.dumps({"code": code, "detail": detail}).encode()


async def _refuse(
    send: Send, status: int, kind: bytes, body: bytes, *more_headers: tuple[bytes, bytes]
) -> None:
    headers = [(b"content-type", kind), *more_headers]
    headers.append((b"content-security-policy", build_policy().encode()))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
