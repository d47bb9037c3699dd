"""Template tags for ratings: `{% load ratings %}`."""

from datetime import date, datetime, timedelta

from django import template
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturalday, ordinal
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html

from accounts.models import NAME_PATTERN
from games import elo
from games.ladders import ranks
from games.ladders.models import Ladder, Member
from games.ladders.queries import Label
from games.ladders.results import Result
from games.ladders.seasons import TROPHIES
from games.ladders.stakes import DRAW
from games.ladders.standings import Line
from games.matches.table_view import TableView
from games.rules.catalogue import GAMES
from games.rules.english import some_of
from games.rules.state import Outcome
from games.web.bot_marks import marked

_VERBS = {1: "Beat", 0.5: "Drew with", 0: "Lost to"}
_ENDINGS: dict[str, str] = {
    Outcome.RESIGNATION: "Resigned",
    Outcome.TIMEOUT: "Lost on time",
    Outcome.NO_SHOW: "Lost by never moving",
}

register = template.Library()
register.filter("rounded", elo.shown)
register.filter("ranked_count", ranks.total)


@register.filter
def rating(holder: Member | Line) -> str:
    if holder.is_provisional:
        return format_html('{}<abbr title="Provisional">?</abbr>', elo.shown(holder.rating))
    return str(elo.shown(holder.rating))


@register.filter
def signed(points: float, decimals: int = 0) -> str:
    points = round(points, decimals)
    kind, sign = (
        ("gain", "+") if points > 0 else ("loss", "\N{MINUS SIGN}") if points else ("", "±")
    )
    return format_html(
        '<span class="points {}">{}{}</span>', kind, sign, f"{abs(points):.{decimals}f}"
    )


@register.filter
def per_cent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def trophy(rank: int) -> str:
    return TROPHIES.get(rank, "")


@register.filter
def place_name(place: float, seat_count: int) -> str:
    return (
        {1: "Win", DRAW: "Draw", 2: "Loss"}[place] if seat_count == 2 else str(ordinal(int(place)))
    )


@register.filter
def as_seen_by(result: Result, name: str) -> str:
    own = next(change for change in result.changes if change.name == name)
    others = some_of([share.opponent for share in own.shares])
    if result.is_void:
        return f"Void, against {others}"
    if len(own.shares) == 1:
        return f"{_VERBS[own.shares[0].score]} {others}"
    return f"{ordinal(own.place)} of {len(result.changes)}, against {others}"


@register.filter
def ending(result: Result) -> str:
    return f"{_ENDINGS.get(result.outcome, 'Played out')} in round {result.rounds}"


@register.filter
def label_in(table: TableView, labels: dict[str, Label] | None) -> Label | None:
    return labels.get(table.id) if labels else None


@register.filter
def last_minute(ends_at: datetime) -> str:
    """Midnight would read as the day after the last."""
    return dateformat.format(timezone.localtime(ends_at - timedelta(minutes=1)), "j F Y, H:i T")


@register.filter
def link(ladder: Ladder) -> str:
    return f"{settings.SITE_URL}{ladder.get_absolute_url()}"


@register.filter
def game_title(key: str) -> str:
    return GAMES[key].title


@register.filter(expects_localtime=True)
def day(moment: datetime | None) -> str:
    if moment is None:
        return ""
    return str(naturalday(moment, "j M" if moment.year == timezone.localdate().year else "j M Y"))


@register.filter
def last_day(ends_at: datetime) -> date:
    return timezone.localdate(ends_at - timedelta(seconds=1))


@register.simple_tag
def player_link(name: str, ladder: Ladder | None = None) -> str:
    """To their page on the ladder, or their profile. A former player has neither."""
    if not NAME_PATTERN.match(name):
        return name
    url = reverse("member", args=[ladder.slug, name]) if ladder else reverse("profile", args=[name])
    return marked(name, url)
