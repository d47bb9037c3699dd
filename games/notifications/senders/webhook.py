"""Discord's and Slack's incoming webhooks."""

import html
import re
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.utils.translation import ngettext

from games.notifications.letters import Letter
from games.notifications.models import Message, Preferences
from games.notifications.senders import http

# Discord refuses a message of over 2,000 characters.
_LONGEST = 1900
_LONGEST_ENTRY = 700


def prepare(
    message: Message, preferences: Preferences, letter: Letter
) -> Callable[[], None] | None:
    url = preferences.webhook_url
    if not url:
        return None
    body = _for_discord(letter) if "/api/" in url and "/webhooks/" in url else _for_slack(letter)
    return partial(
        http.post,
        url,
        settings.WEBHOOK_HOSTS,
        lambda session: session.post(url, json=body, timeout=http.TIMEOUT_SECONDS),
    )


def _for_discord(letter: Letter) -> dict[str, object]:
    content = _laid_out(letter, partial(re.sub, r"([\\*_~`|<>#\[\]@])", r"\\\1"), "<{}>")
    return {"content": content, "allowed_mentions": {"parse": []}}


def _for_slack(letter: Letter) -> dict[str, object]:
    text = _laid_out(letter, partial(html.escape, quote=False), "{}")
    return {"text": text, "mrkdwn": False, "unfurl_links": False}


def _laid_out(letter: Letter, escaped: Callable[[str], str], link_form: str) -> str:
    parts = [] if letter.only else [escaped(letter.headline)]
    for shown, entry in enumerate(letter.entries):
        words = escaped(f"{entry.heading}\n{entry.text[:_LONGEST_ENTRY]}")
        part = f"{words}\n{link_form.format(entry.link)}"
        left = len(letter.entries) - shown
        rest = ngettext("And %(count)d more: %(link)s", "And %(count)d more: %(link)s", left)
        rest %= {"count": left, "link": link_form.format(letter.link)}
        if shown and len("\n\n".join([*parts, part, rest])) > _LONGEST:
            return "\n\n".join([*parts, rest])
        parts.append(part)
    return "\n\n".join(parts)
