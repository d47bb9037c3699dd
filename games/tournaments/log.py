"""A tournament's public log."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.rules.english import listed
from games.tournaments.models import LogLine, Pairing, Side, Tournament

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
