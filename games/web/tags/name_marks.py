"""Draws the mark beside a bot's or a guest's name. It is markup, which no name can imitate."""

from collections.abc import Sequence

from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext, gettext_lazy

from accounts.names import BotName, GuestName
from games.engine.bots.names import LEVEL_BY_NAME
from games.rules.phrasing import some_of

_MARKS = {
    "easy": gettext_lazy("easy bot"),
    "medium": gettext_lazy("medium bot"),
    "hard": gettext_lazy("hard bot"),
}


def marked(name: str, url: str = "") -> str:
    """With a link on the name, if it has a page. The site's own bots show their level."""
    shown = escape(name)
    if isinstance(name, GuestName):
        # Screen readers do not speak the mark, which is only drawn.
        shown = format_html(
            '<span class="guest"><bdi>{}</bdi><span class="unseen"> {}</span></span>',
            name,
            gettext("(guest)"),
        )
    if url:
        shown = format_html('<a href="{}">{}</a>', url, shown)
    if not isinstance(name, BotName):
        return shown
    if level := LEVEL_BY_NAME.get(name):
        return format_html('{} <span class="bot">{}</span>', shown, _MARKS[level])
    # In front, where cutting a long name short cannot take it away.
    return format_html('<span class="bot">{}</span> {}', gettext("bot"), shown)


def briefly_marked(name: GuestName) -> str:
    """For the sentences of a table, whose seats have already said who is a guest."""
    return format_html('<span class="guest"><bdi>{}</bdi></span>', name)


def some_marked(names: Sequence[str]) -> str:
    return mark_safe(some_of([marked(name) for name in names]))
