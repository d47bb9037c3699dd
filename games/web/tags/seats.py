"""A table, and who sits at it."""

from collections.abc import Sequence

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.names import BotName, GuestName, isolated, spelled_out
from games.matches.models import Offer
from games.matches.table_view import Sitter, TableView
from games.web.tags.name_marks import briefly_marked, some_marked

register = template.Library()


@register.filter
def who(seat: int, table: TableView) -> str:
    """A label that stands alone. In a sentence, "You" takes a phrase of its own."""
    name = table.seats[seat].name
    if seat == table.you:
        return _("You")
    return briefly_marked(name) if isinstance(name, GuestName) else spelled_out(name)


@register.filter
def who_in_a_picture(seat: int, table: TableView) -> str:
    """With no markup. A guest's mark is the one that liars.css draws."""
    name = table.seats[seat].name
    is_marked = isinstance(name, GuestName) and seat != table.you
    return f"~{isolated(name)}" if is_marked else who(seat, table)


@register.filter
def player(seat: int, table: TableView) -> str:
    """A name for a sentence, which a narrow screen cuts short. A bot's would lose its mark."""
    name = table.seats[seat].name
    if isinstance(name, BotName):
        return spelled_out(name)
    shown = briefly_marked(name) if isinstance(name, GuestName) else name
    return format_html('<span class="player">{}</span>', shown)


@register.filter
def names(seats: Sequence[Sitter]) -> str:
    return some_marked([seat.name for seat in seats])


@register.simple_tag
def seat_of(table: TableView, name: str) -> Sitter | None:
    """That of the account with this name, or else the viewer's."""
    named = (seat for seat in table.seats if seat.name == name and not seat.is_guest)
    return next(named, table.your_seat)


@register.filter
def yet_to_agree(offer: Offer, table: TableView) -> list[Sitter]:
    people = [seat for seat in table.seats if not (seat.is_site_bot or seat.place)]
    return [seat for seat in people if seat.number not in offer.agreed]


@register.filter
def other_than(match_ids: Sequence[str], table: TableView) -> list[str]:
    """From this table on, so that passing over one match after another comes round to all."""
    if table.id not in match_ids:
        return list(match_ids)
    here = match_ids.index(table.id)
    return [*match_ids[here + 1 :], *match_ids[:here]]


@register.filter
def invitation_link(table: TableView) -> str:
    key = f"?key={table.invitation_key}" if table.private else ""
    return f"{settings.SITE_URL}{reverse('table', args=[table.id])}{key}"
