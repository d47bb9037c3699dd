"""Draws the mark beside a bot's name. It is markup, which no name can imitate."""

import re
from collections.abc import Sequence

from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from accounts.names import BotName
from games.rules.phrasing import some_of


def marked(name: str, url: str = "") -> str:
    """With a link on the name, if it has a page."""
    shown = format_html('<a href="{}">{}</a>', url, name) if url else escape(name)
    if not isinstance(name, BotName):
        return shown
    word = gettext("bot")
    mark = format_html('<span class="bot">{}</span>', word)
    # The site's own bots have the word in their names, wherever the language puts it.
    if name.is_the_sites and (found := re.search(rf"\b{re.escape(word)}\b", name, re.IGNORECASE)):
        after = name[found.end() :].replace(" ", "\N{NO-BREAK SPACE}")
        return format_html("{}{}{}", name[: found.start()], mark, after)
    # In front, where cutting a long name short cannot take it away.
    return format_html("{} {}", mark, shown)


def some_marked(names: Sequence[str]) -> str:
    return mark_safe(some_of([marked(name) for name in names]))
