"""Template tags for tournaments: `{% load tournaments %}`."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import NAME_PATTERN
from games.formats.event import Format, Table, TieBreak
from games.formats.terms import TIEBREAK_NAMES, TITLES
from games.rosters.limits import MOST_BYTES
from games.rules.english import listed, some_of
from games.tournaments.log import table_in_words
from games.tournaments.models import LIVE, Entrant, Tournament
from games.tournaments.snapshot import Snapshot
from games.web.bot_marks import marked

_FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
_TIEBREAKS = {
    TieBreak.BUCHHOLZ_CUT1: ("BH-1", "The opponents’ points, leaving out the lowest."),
    TieBreak.BUCHHOLZ: ("BH", "The opponents’ points: how hard the draw was."),
    TieBreak.SONNEBORN_BERGER: ("SB", "Each opponent’s points, times the score against them."),
    TieBreak.WINS: ("Wins", "Stages won, with forfeit wins and full-point byes."),
    TieBreak.DIRECT_ENCOUNTER: ("DE", "The points won among the tied players alone."),
}

register = template.Library()
register.filter("tiebreak_name", lambda kind: TIEBREAK_NAMES[TieBreak(kind)])
register.filter("tiebreak_initials", lambda kind: _TIEBREAKS[TieBreak(kind)][0])
register.filter("tiebreak_meaning", lambda kind: _TIEBREAKS[TieBreak(kind)][1])


@register.filter
def score(points: float) -> str:
    whole, part = divmod(round(points, 6), 1)
    if part in _FRACTIONS:
        return f"{int(whole) or ''}{_FRACTIONS[part]}"
    return f"{points:.2f}" if part else str(int(whole))


@register.filter
def format_name(tournament: Tournament) -> str:
    title = TITLES[Format(tournament.format)]
    return f"Double {title.lower()}" if tournament.cycles == 2 else title


@register.filter
def at(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key)


@register.filter
def name_in(key: int, so_far: Snapshot) -> str:
    return so_far.name(key)


@register.filter
def names_in(keys: Iterable[int], so_far: Snapshot) -> str:
    return listed([so_far.name(key) for key in keys])


@register.filter
def some_in(keys: Iterable[int], so_far: Snapshot) -> str:
    return some_of([so_far.name(key) for key in keys])


@register.filter
def result_in(table: Table, so_far: Snapshot) -> str:
    words, people = table_in_words(table)
    return words.format(*map(so_far.name, people))


@register.simple_tag
def call_to_act(tournament: Tournament, now: datetime) -> str:
    """For one from `queries.listing`."""
    listed_as = vars(tournament)
    if listed_as["awaits_review"]:
        return "Review"
    if tournament.status in LIVE and listed_as["own_status"] == Entrant.Status.INVITED:
        return "Invited"
    must_check_in = tournament.is_checking_in(now) and listed_as["is_not_checked_in"]
    return "Check in" if must_check_in else ""


@register.filter
def public_link(tournament: Tournament) -> str:
    return f"{settings.SITE_URL}{tournament.get_absolute_url()}"


@register.simple_tag
def most_roster_bytes() -> int:
    return MOST_BYTES


@register.simple_tag
def card_link(name: str, tournament: Tournament) -> str:
    """A former player has no page."""
    if not NAME_PATTERN.match(name):
        return name
    return marked(name, reverse("tournament_card", args=[tournament.slug, name]))


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, page: str, *also: str) -> str:
    """It is marked while that page is shown, or one of the others."""
    is_current = context["request"].resolver_match.url_name in (page, *also)
    mark = format_html(' aria-current="{}"', "page") if is_current else ""
    url = reverse(page, args=[context["tournament"].slug])
    return format_html('<a href="{}"{}>{}</a>', url, mark, label)


@register.simple_tag(takes_context=True)
def typed(context: template.Context, act: str, field: str) -> str:
    """What a refused form held."""
    sent = context["request"].POST
    return str(sent.get(field, "")) if sent.get("act") == act else ""
