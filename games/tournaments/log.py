"""A tournament's public log."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet

from accounts.models import Player
from games.formats.event import Table
from games.matches.reasons import checked_reason
from games.rules.english import listed
from games.tournaments.models import LogLine, Pairing, Side, Tournament
from games.tournaments.pairings import undecided

_MOST_NAMED = 12


class Line(NamedTuple):
    row: LogLine
    text: str


def record(
    tournament: Tournament,
    by: Player | None,
    now: datetime,
    text: str,
    people: Iterable[int] = (),
    reason: str = "",
    is_own: bool = False,
) -> LogLine:
    """`text` has {} for each of the people. Whatever a user wrote in it must be `literal`."""
    return tournament.log.create(
        by=by, at=now, text=text, people=list(people), reason=reason, is_own=is_own
    )


def record_for_all(
    tournament: Tournament, by: Player, now: datetime, text: str, reason: str
) -> LogLine:
    """For an act that bears on every running table, and so on the organiser's own if they play."""
    is_own = sits_at(by, undecided(tournament))
    return record(tournament, by, now, text, (), checked_reason(reason), is_own)


def literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def blanks(count: int) -> str:
    """Room for so many names. Any past a dozen are only counted."""
    rest = [f"{count - _MOST_NAMED} more"] if count > _MOST_NAMED else []
    return listed(["{}"] * min(count, _MOST_NAMED) + rest)


def sits_at(player: Player, pairings: QuerySet[Pairing]) -> bool:
    return Side.objects.filter(pairing__in=pairings, player=player).exists()


def in_words(rows: Sequence[LogLine]) -> list[Line]:
    people = Player.objects.filter(pk__in={key for row in rows for key in row.people})
    names = dict(people.values_list("pk", "username"))
    return [Line(row, row.text.format(*(names[key] for key in row.people))) for row in rows]


def table_in_words(table: Table) -> tuple[str, list[int]]:
    """With blanks, and whom they stand for."""
    if table.bye:
        return "{} has a bye", [*table.players]
    if table.places is None:
        return f"{blanks(len(table.players))} are still playing", [*table.players]
    ranked = sorted(zip(table.places, table.players, strict=True))
    people = [key for _, key in ranked]
    if len(people) == 2:
        level = "{} and {} both forfeit" if table.forfeited else "{} and {} draw"
        won = "{} beats {}" + " by forfeit" * bool(table.forfeited)
        return level if max(table.places) == 1 else won, people
    fates = ("forfeits" if key in table.forfeited else ordinal(place) for place, key in ranked)
    return ", ".join(f"{{}} {fate}" for fate in fates), people
