"""Template tags for tournaments: `{% load tournaments %}`."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from accounts.audit import NamedEntry
from accounts.models import NAME_PATTERN, Player
from games.engine.formats.event import Format, Table, TieBreak
from games.engine.formats.terms import TIEBREAK_NAMES, TITLES
from games.rules.phrasing import listed
from games.tournaments import access, invitations, log
from games.tournaments.models import LIVE, Entrant, Pairing, Tournament
from games.tournaments.snapshot import Snapshot
from games.web.ladders.tags import player_link
from games.web.tags.name_marks import marked, some_marked
from games.web.tournaments import brackets, glossary
from games.web.tournaments.grids import Mark

_FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}

register = template.Library()
register.filter("tiebreak_name", lambda kind: TIEBREAK_NAMES[TieBreak(kind)])
register.filter("tiebreak_meaning", lambda kind: glossary.TIEBREAK_MEANINGS[kind])
register.filter("format_summary", lambda tournament: glossary.FORMAT_SUMMARIES[tournament.format])
register.filter("seats_in", brackets.seats_in)
register.filter("invitation_link_in", lambda invitation, held: invitations.link(held, invitation))


@register.filter
def score(points: float) -> str:
    whole, part = divmod(round(points, 6), 1)
    if part in _FRACTIONS:
        return f"{int(whole) or ''}{_FRACTIONS[part]}"
    return f"{points:.2f}" if part else str(int(whole))


@register.filter
def format_name(tournament: Tournament) -> str:
    return _("Double round robin") if tournament.cycles == 2 else TITLES[Format(tournament.format)]


@register.filter
def decision_name(decision: str) -> str:
    return str(Pairing.Decision(decision).label)


@register.filter
def runs(viewer: Player | AnonymousUser, tournament: Tournament) -> bool:
    return isinstance(viewer, Player) and access.runs(viewer, tournament)


@register.filter
def at(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key)


@register.filter
def name_in(key: int, so_far: Snapshot) -> str:
    return marked(so_far.name(key))


@register.filter
def names_in(keys: Iterable[int], so_far: Snapshot) -> str:
    return mark_safe(listed([name_in(key, so_far) for key in keys]))


@register.filter
def some_in(keys: Iterable[int], so_far: Snapshot) -> str:
    return some_marked([so_far.name(key) for key in keys])


@register.filter
def entrant_names(entrants: Iterable[Entrant]) -> str:
    return mark_safe(listed([marked(entrant.player.name) for entrant in entrants]))


@register.filter
def organiser_links(tournament: Tournament) -> str:
    organisers = [tournament.organiser, *tournament.co_organisers.order_by("pk")]
    return mark_safe(listed([player_link(each.name) for each in organisers]))


@register.filter
def spoken(mark: Mark) -> str:
    """A cross-table's cell, for a screen reader."""
    if mark.points is None:
        words = _("Still playing %(names)s.")
    elif not mark.opponents:
        words = _("%(points)s, for a bye.")
    elif mark.is_forfeit:
        words = _("%(points)s against %(names)s, by forfeit.")
    else:
        words = _("%(points)s against %(names)s.")
    return words % {"points": score(mark.points or 0), "names": listed(mark.opponent_names)}


@register.filter
def result_in(table: Table, so_far: Snapshot) -> str:
    return mark_safe(log.table_in_words(table, lambda key: name_in(key, so_far)))


@register.filter
def with_marks(line: NamedEntry) -> str:
    """Its text holds what users wrote, and so is escaped before the names go in."""
    return mark_safe(escape(line.row.text).format(*map(marked, line.names)))


@register.simple_tag
def call_to_act(tournament: Tournament, now: datetime) -> str:
    """For one from `queries.listing`. A key for templates to compare, and never to show."""
    listed_as = vars(tournament)
    is_invited = tournament.status in LIVE and listed_as["own_status"] == Entrant.Status.INVITED
    # Not translated: keys.
    calls = {
        "Review": listed_as["awaits_review"],
        "Invited": is_invited,
        "Check in": tournament.is_checking_in(now) and listed_as["is_not_checked_in"],
    }
    return next((call for call, is_due in calls.items() if is_due), "")


@register.simple_tag
def card_link(name: str, tournament: Tournament) -> str:
    """A former player has no page."""
    if not NAME_PATTERN.match(name):
        return name
    return marked(name, reverse("tournament_card", args=[tournament.slug, name]))


@register.simple_tag
def card_link_of(key: int, so_far: Snapshot) -> str:
    return card_link(so_far.name(key), so_far.tournament)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, page: str, *also: str) -> str:
    """It is marked while that page is shown, or one of the others. The desk's knows its own."""
    is_current = context["request"].resolver_match.url_name in (page, *also)
    if page == "tournament_desk":
        is_current = context["desk_tab"] is not None
    url = reverse(page, args=[context["tournament"].slug])
    link = '<a href="{}" aria-current="page">{}</a>' if is_current else '<a href="{}">{}</a>'
    return format_html(link, url, label)


@register.simple_tag(takes_context=True)
def described(context: template.Context, act: str, *help_ids: str) -> str:
    """Ties a field to its help, and to the refusal of its form if there was one."""
    is_refused = context["request"].POST.get("act") == act and len(context["messages"]) > 0
    ids = " ".join([*help_ids, *(["refusal"] if is_refused else [])])
    return format_html('aria-describedby="{}"', ids) if ids else ""


@register.simple_tag(takes_context=True)
def typed(context: template.Context, act: str, field: str) -> str:
    """What a refused form held."""
    sent = context["request"].POST
    return str(sent.get(field, "")) if sent.get("act") == act else ""
