"""Template tags for ratings: `{% load ratings %}`."""

from datetime import datetime, timedelta

from django import template
from django.contrib.humanize.templatetags.humanize import naturalday, ordinal
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import NAME_PATTERN, AuditEntry
from games.engine import elo
from games.ladders import ranks
from games.ladders.models import Ladder, Member
from games.ladders.queries import Label
from games.ladders.results import Result
from games.ladders.stakes import DRAW
from games.ladders.standings import StandingRow
from games.ladders.trophies import TROPHIES
from games.matches.models import Closure
from games.matches.table_view import TableView
from games.rules.catalogue import GAMES
from games.rules.phrasing import some_of
from games.rules.state import Outcome
from games.web.ladders.forms import SettingsForm, last_day
from games.web.tags.name_marks import marked

_AGAINST_ONE = {
    1: gettext_lazy("Beat %(names)s"),
    0.5: gettext_lazy("Drew with %(names)s"),
    0: gettext_lazy("Lost to %(names)s"),
}
_PROVISIONAL = '{0}<abbr role="img" aria-label="{1}" title="{1}">?</abbr>'
_ENDINGS = {
    Outcome.RESIGNATION.value: gettext_lazy("Resigned in round %(round)s"),
    Outcome.TIMEOUT.value: gettext_lazy("Lost on time in round %(round)s"),
    Outcome.NO_SHOW.value: gettext_lazy("Lost by never moving in round %(round)s"),
    Closure.AWARDED.value: gettext_lazy("Awarded in round %(round)s"),
}

register = template.Library()
register.filter("last_day", last_day)
register.filter("rounded", elo.shown)
register.filter("ranked_count", ranks.total)


@register.filter
def rating(holder: Member | StandingRow) -> str:
    if holder.is_provisional:
        return format_html(_PROVISIONAL, elo.shown(holder.rating), _("Provisional"))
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
    if seat_count > 2:
        return str(ordinal(int(place)))
    return {
        1: pgettext("result", "Win"),
        DRAW: pgettext("result", "Draw"),
        2: pgettext("result", "Loss"),
    }[place]


@register.filter
def in_places(places: list[tuple[int, str]]) -> str:
    """A result as it stood before or after a ruling."""
    each = (
        _("%(place)s %(name)s") % {"place": ordinal(place), "name": name} for place, name in places
    )
    return ", ".join(each) or pgettext("result", "void")


@register.filter
def as_seen_by(result: Result, name: str) -> str:
    own = next(change for change in result.changes if change.name == name)
    others = {"names": some_of([share.opponent for share in own.shares])}
    if result.is_void:
        return _("Void, against %(names)s") % others
    if len(own.shares) == 1:
        return _AGAINST_ONE[own.shares[0].score] % others
    place = {"place": ordinal(own.place), "seats": len(result.changes)}
    return _("%(place)s of %(seats)s, against %(names)s") % (place | others)


@register.filter
def ending(result: Result) -> str:
    return _ENDINGS.get(result.outcome, _("Played out in round %(round)s")) % {
        "round": result.rounds
    }


@register.filter
def label_in(table: TableView, labels: dict[str, Label] | None) -> Label | None:
    return labels.get(table.id) if labels else None


@register.filter
def last_minute(ends_at: datetime) -> str:
    """Midnight would read as the day after the last."""
    return dateformat.format(timezone.localtime(ends_at - timedelta(minutes=1)), _("j F Y, H:i T"))


@register.filter
def settings_changed(entry: AuditEntry) -> list[tuple[str, str, str]]:
    """The label of each setting, with its value before and after."""
    labels = {name: field.label for name, field in SettingsForm.base_fields.items()}
    # Older entries have it, from when it was a ladder's setting and not its club's.
    labels["by_invitation"] = _("By invitation only")
    return [
        (str(label), _setting(name, entry.before[name]), _setting(name, entry.after[name]))
        for name, label in labels.items()
        if name in entry.after
    ]


def _setting(name: str, value: object) -> str:
    if name == "season_ends_at" and value:
        return last_minute(datetime.fromisoformat(str(value)))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return pgettext("a setting", "none") if value in (None, "") else str(value)


@register.filter
def game_title(key: str) -> str:
    return GAMES[key].title


@register.filter(expects_localtime=True)
def day(moment: datetime | None) -> str:
    if moment is None:
        return ""
    is_this_year = moment.year == timezone.localdate().year
    return str(naturalday(moment, _("j M") if is_this_year else _("j M Y")))


@register.simple_tag
def player_link(name: str, ladder: Ladder | None = None) -> str:
    """To their page on the ladder, or their profile. A former player has neither."""
    if not NAME_PATTERN.match(name):
        return name
    url = reverse("member", args=[ladder.slug, name]) if ladder else reverse("profile", args=[name])
    return marked(name, url)
