"""Why a socket may not open, or stay open."""

import json
from typing import Any, Self

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player, SiteSettings
from games.matches.errors import TooMany

_MOST_REASON_BYTES = 123


class Refused(Exception):
    def __init__(self, status: int, code: str, detail: StrOrPromise, retry_after: int = 0) -> None:
        self.status, self.code, self.retry_after = status, code, retry_after
        self.detail = str(detail)

    @classmethod
    def for_now(cls, limit: TooMany) -> Self:
        return cls(429, limit.code, str(limit), limit.retry_after)

    @property
    def close_code(self) -> int:
        """Codes from 4000 up are the application's. Ours add the status that HTTP would give."""
        return 4000 + self.status

    @property
    def close_reason(self) -> str:
        """A translation may be longer than a closing frame can carry."""
        return self.detail.encode()[:_MOST_REASON_BYTES].decode(errors="ignore")

    async def answer_handshake(self, send: Any) -> None:
        """As the API would, since closing could only say 403."""
        headers = [(b"content-type", b"application/json")]
        if self.status == 401:
            headers.append((b"www-authenticate", b"Bearer"))
        if self.retry_after:
            headers.append((b"retry-after", str(self.retry_after).encode()))
        body = json.dumps({"code": self.code, "detail": self.detail}).encode()
        start = {"type": "websocket.http.response.start", "status": self.status, "headers": headers}
        await send(start)
        await send({"type": "websocket.http.response.body", "body": body})


def sign_in_required(player: Player | None, rules: SiteSettings) -> Refused | None:
    """A guest who has a match to finish polls."""
    if rules.requires_sign_in and (player is None or player.is_guest):
        return Refused(401, "unauthorized", _("This site is only for those who are signed in."))
    return None


def suspension() -> Refused:
    return Refused(403, "forbidden", _("You are suspended. Poll to finish your matches."))
