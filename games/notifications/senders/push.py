"""Web push. What the service worker gets is encrypted for the one browser."""

import json
import re
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

import requests
from django.conf import settings
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from games.engine.clocks import DAY
from games.matches.queries import awaiting
from games.notifications import devices
from games.notifications.letters import Letter
from games.notifications.models import Message, Notice, Preferences
from games.notifications.senders import http, smtp

# A push holds 4 KB, and a character may take four bytes.
_LONGEST_BODY = 500
_PUBLIC_DOMAIN = re.compile(r".+\.(?!(arpa|internal|invalid|lan|local|localhost)$)[a-z][a-z0-9-]+")


def prepare(
    message: Message, preferences: Preferences, letter: Letter
) -> Callable[[], None] | None:
    device, player = message.device, preferences.player
    if device is None:
        return None
    body = letter.only.text if letter.only else "\n".join(each.heading for each in letter.entries)
    shown = {
        "title": letter.headline,
        "body": body[:_LONGEST_BODY],
        "url": letter.link,
        # A newer notification about the same match takes the older one's place.
        "tag": (letter.only and letter.only.match_id) or message.key,
        "waiting": len(awaiting(player)),
    }
    is_urgent = letter.entries[0].kind in (Notice.Kind.LOW_TIME, Notice.Kind.STAGE_ENDING)
    signer = Vapid(devices.private_key())

    def send(session: requests.Session) -> requests.Response:
        try:
            response = webpush(
                {
                    "endpoint": device.endpoint,
                    "keys": {"p256dh": device.p256dh, "auth": device.auth},
                },
                json.dumps(shown, ensure_ascii=False),
                vapid_private_key=signer,
                vapid_claims={"sub": f"mailto:{_contact()}"},
                ttl=DAY,
                # Not translated: a header.
                headers={"Urgency": "high" if is_urgent else "normal"},
                timeout=http.TIMEOUT_SECONDS,
                requests_session=session,
            )
        except WebPushException as error:
            if error.response is None:
                raise
            response = error.response
        assert isinstance(response, requests.Response)
        return response

    return partial(http.post, device.endpoint, settings.PUSH_HOSTS, send)


def _contact() -> str:
    """Apple refuses a push whose contact is at no public domain, so the last is a stand-in."""
    for address in (smtp.sender(), f"liars@{urlsplit(settings.SITE_URL).hostname}"):
        if _PUBLIC_DOMAIN.fullmatch(address.rpartition("@")[2].lower()):
            return address
    return "liars@example.com"
