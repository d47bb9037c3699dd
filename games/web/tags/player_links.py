"""Links to a player's page, which for a guest only mutes, blocks and reports."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html

from accounts.handles import handle_of
from accounts.models import Player
from accounts.names import is_former, spelled_out
from games.matches.table_view import Sitter
from games.web.tags.name_marks import marked

register = template.Library()


@register.filter
def handle(player: Player) -> str:
    return handle_of(player.name, player.pk)


@register.filter
def linked_player(player: Player) -> str:
    return marked(player.name, "" if is_former(player.name) else _page_url(handle(player)))


@register.filter
def linked_name(seat: Sitter) -> str:
    """As one element, which a seat can cut short."""
    name = seat.name
    if seat.player_id is None or is_former(name):
        return format_html("<span>{}</span>", marked(name))
    url = _page_url(handle_of(name, seat.player_id))
    return format_html('<a href="{}" title="{}">{}</a>', url, spelled_out(name), marked(name))


@lru_cache(maxsize=1024)
def _page_url(handle: str) -> str:
    """Every move draws every seat again, and `reverse` is slow."""
    return reverse("profile", args=[handle])
