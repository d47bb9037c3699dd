"""Discord's and Slack's incoming webhooks."""

import html
import re
from collections.abc import Callable
from functools import partial
from http import HTTPStatus

import requests
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.notifications.letters import Letter
from games.notifications.models import Message, Preferences
from games.notifications.senders import http
from games.notifications.senders.errors import Gone, Rejected

# Discord refuses a message of over 2,000 characters.
_LONGEST = 1900
_LONGEST_ENTRY = 700
# A link, without the punctuation that follows it, or else a character of Discord's markup.
_LINK_OR_MARKUP = re.compile(
    r"""(?P<link>https?://(?:\([^\s<>()]*\)|[^\s<>()“”])+(?<![.,:;!?"'’\]]))|[\\*_~`|<>#\[\]@]"""
)
# Slack's answers for a webhook that is switched off, or may not post. Their statuses vary.
_SLACKS_LAST_WORDS = (
    *("action_prohibited", "channel_is_archived", "channel_not_found", "invalid_token"),
    *("no_active_hooks", "no_service", "no_service_id", "no_team"),
    *("posting_to_general_channel_denied", "team_disabled", "user_not_found"),
)


def prepare(
    message: Message, preferences: Preferences, letter: Letter
) -> Callable[[], None] | None:
    return post(preferences.webhook_url, letter) if preferences.webhook_url else None


def post(url: str, letter: Letter) -> Callable[[], None]:
    """What sends it."""
    body = _for_discord(letter) if "/api/" in url and "/webhooks/" in url else _for_slack(letter)
    return partial(http.post, url, settings.WEBHOOK_HOSTS, partial(_send, url, body))


def _send(url: str, body: dict[str, object], session: requests.Session) -> requests.Response:
    response = session.post(url, json=body, timeout=http.TIMEOUT_SECONDS)
    status, words = response.status_code, response.text.strip()
    if words in _SLACKS_LAST_WORDS:
        problem = _("It answered %(status)d (%(error)s).")
        raise Gone(problem % {"status": status, "error": words}, url)
    # Not any 403, which is also how Discord bars a whole site for a while.
    if status == HTTPStatus.UNAUTHORIZED:
        raise Gone(_("It answered 401: the secret in the address is wrong."), url)
    if status == HTTPStatus.BAD_REQUEST:
        raise Rejected(_("It answered %(status)d.") % {"status": status})
    return response


def _for_discord(letter: Letter) -> dict[str, object]:
    content = _laid_out(letter, partial(_LINK_OR_MARKUP.sub, _escaped_for_discord), "<{}>")
    return {"content": content, "allowed_mentions": {"parse": []}}


def _escaped_for_discord(found: re.Match[str]) -> str:
    """A backslash would become part of a link. Between < and >, it has no markup or preview."""
    return f"<{found[0]}>" if found["link"] else f"\\{found[0]}"


def _for_slack(letter: Letter) -> dict[str, object]:
    text = _laid_out(letter, partial(html.escape, quote=False), "{}")
    return {"text": text, "mrkdwn": False, "unfurl_links": False}


def _shortened(text: str) -> str:
    """Half a link would lead somewhere else, so it is left out."""
    if len(text) <= _LONGEST_ENTRY:
        return text
    return re.sub(r"https?://\S*$", "", text[:_LONGEST_ENTRY]) + "…"


def _laid_out(letter: Letter, escaped: Callable[[str], str], link_form: str) -> str:
    parts = [] if letter.only else [escaped(letter.headline)]
    for shown, entry in enumerate(letter.entries):
        words = escaped(f"{entry.heading}\n{_shortened(entry.text)}")
        part = f"{words}\n{link_form.format(entry.link)}"
        left = len(letter.entries) - shown
        rest = ngettext("And %(count)d more: %(link)s", "And %(count)d more: %(link)s", left)
        rest %= {"count": left, "link": link_form.format(letter.link)}
        if shown and len("\n\n".join([*parts, part, rest])) > _LONGEST:
            return "\n\n".join([*parts, rest])
        parts.append(part)
    return "\n\n".join(parts)
