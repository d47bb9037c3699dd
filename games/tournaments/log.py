"""A tournament's public log, which is its part of the audit log."""

from collections.abc import Callable, Iterable
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import audit
from accounts.audit import mention
from accounts.models import AuditEntry, Player
from games.engine.formats.event import Table
from games.matches.reasons import checked_reason
from games.rules.phrasing import listed
from games.tournaments.models import Pairing, Side, Tournament
from games.tournaments.pairings import undecided

_MOST_NAMED = 12


def mentions(player_ids: Iterable[int]) -> str:
    """Any past a dozen are only counted."""
    named = [mention(key) for key in player_ids]
    if (more := len(named) - _MOST_NAMED) > 0:
        rest = ngettext("%(count)s more", "%(count)s more", more) % {"count": more}
        named[_MOST_NAMED:] = [rest]
    return listed(named)


def record(
    tournament: Tournament,
    by: Player | None,
    now: datetime,
    text: str,
    reason: str = "",
    is_own: bool = False,
) -> AuditEntry:
    """`by` is None when the site acts by itself. `is_own` marks a ruling on its maker's play."""
    return audit.record(tournament, audit.Act.NOTE, by, now, text, reason=reason, is_own=is_own)


def record_for_all(
    tournament: Tournament, by: Player, now: datetime, text: str, reason: str
) -> AuditEntry:
    """For an act that bears on every running table, and so on the organiser's own if they play."""
    is_own = sits_at(by, undecided(tournament))
    return record(tournament, by, now, text, checked_reason(reason), is_own)


def sits_at(player: Player, pairings: QuerySet[Pairing]) -> bool:
    return Side.objects.filter(pairing__in=pairings, player=player).exists()


def table_in_words(table: Table, name: Callable[[int], str] = mention) -> str:
    if table.bye:
        return _("%(name)s has a bye") % {"name": name(table.players[0])}
    if table.places is None:
        return _("%(names)s are still playing") % {
            "names": listed([name(key) for key in table.players])
        }
    ranked = sorted(table.players, key=lambda key: (table.place_of(key), key))
    if len(ranked) > 2:
        return ", ".join(_placing(table, key, name(key)) for key in ranked)
    if max(table.places) == 1:
        both_forfeit, draw = (
            _("%(one)s and %(other)s both forfeit"),
            _("%(one)s and %(other)s draw"),
        )
        words = both_forfeit if table.forfeited else draw
    elif table.forfeited:
        words = _("%(one)s beats %(other)s by forfeit")
    else:
        words = _("%(one)s beats %(other)s")
    return words % {"one": name(ranked[0]), "other": name(ranked[1])}


def _placing(table: Table, key: int, name: str) -> str:
    if key in table.forfeited:
        return _("%(name)s forfeits") % {"name": name}
    return _("%(name)s %(place)s") % {"name": name, "place": ordinal(table.place_of(key))}
