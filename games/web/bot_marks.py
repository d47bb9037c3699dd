"""Draws the mark beside a bot's name. It is markup, which no name can imitate."""

from collections.abc import Sequence

from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from accounts.names import BotName, spelled_out
from games.rules.english import some_of


def marked(name: str, url: str = "") -> str:
    """With a link on the name, if it has a page."""
    is_bot = isinstance(name, BotName)
    name, _, ordinal = spelled_out(name).partition(" bot")
    shown = format_html('<a href="{}">{}</a>', url, name) if url else escape(name)
    return format_html('{} <span class="bot">bot</span>{}', shown, ordinal) if is_bot else shown


def some_marked(names: Sequence[str]) -> str:
    return mark_safe(some_of([marked(name) for name in names]))
