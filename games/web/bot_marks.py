"""Draws the mark beside a bot's name. It is markup, which no name can imitate."""

from collections.abc import Sequence

from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from accounts.names import BotName
from games.rules.english import some_of

_MARK = mark_safe('<span class="bot">bot</span>')


def marked(name: str, url: str = "") -> str:
    """With a link on the name, if it has a page."""
    shown = format_html('<a href="{}">{}</a>', url, name) if url else escape(name)
    if not isinstance(name, BotName):
        return shown
    if name.is_the_sites:
        level, _, *ordinal = name.split()
        return format_html("{} {}{}", level, _MARK, "\N{NO-BREAK SPACE}".join(["", *ordinal]))
    # In front, where cutting a long name short cannot take it away.
    return format_html("{} {}", _MARK, shown)


def some_marked(names: Sequence[str]) -> str:
    return mark_safe(some_of([marked(name) for name in names]))
