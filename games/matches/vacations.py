"""Each player's allowance of days on which their long clocks stand still."""

from collections.abc import Collection
from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.engine.clocks import Reason
from games.matches.access import lock_player
from games.matches.announce import wake
from games.matches.deadlines import Credits
from games.matches.errors import InvalidInput
from games.matches.models import ClockCredit, Match

DAYS_A_YEAR = 30
LONGEST_AUTOMATIC_DAYS = 7
_DAY = timedelta(days=1)
# Not a calendar year, whose turn would join two allowances into one.
_YEAR = timedelta(days=365)


def _running(player: Player, now: datetime) -> QuerySet[ClockCredit]:
    return ClockCredit.objects.filter(player=player, ends_at__gt=now)


def ends_at(player: Player, now: datetime) -> datetime | None:
    return _running(player, now).values_list("ends_at", flat=True).first()


def away(players: Collection[int], now: datetime) -> set[int]:
    running = ClockCredit.objects.filter(player__in=players, ends_at__gt=now)
    return set(running.values_list("player", flat=True))


def days_left(player: Player, now: datetime) -> int:
    """Each day begun counts whole, so that switching on and off stretches nothing."""
    taken = ClockCredit.objects.filter(player=player, ends_at__gt=now - _YEAR)
    days = (
        max(1, ceil((each.ends_at - each.starts_at) / _DAY)) + each.extra_days for each in taken
    )
    return max(0, DAYS_A_YEAR - sum(days))


@transaction.atomic
def start(player: Player, days: int, now: datetime) -> None:
    lock_player(player)
    if ends_at(player, now):
        raise InvalidInput(_("You are already on vacation."))
    left = days_left(player, now)
    if left < 1:
        why = ngettext(
            "You have taken %(count)d day of vacation in the last year.",
            "You have taken %(count)d days of vacation in the last year.",
            DAYS_A_YEAR,
        )
        raise InvalidInput(why % {"count": DAYS_A_YEAR})
    if not 1 <= days <= left:
        why = ngettext(
            "A vacation takes at least a day, and you have %(count)d left.",
            "A vacation takes at least a day, and you have %(count)d left.",
            left,
        )
        raise InvalidInput(why % {"count": left})
    _begin(player, Reason.VACATION, days, now)


def start_in_place_of_timeout(player: Player, now: datetime) -> None:
    """If they have days left. The caller holds a transaction."""
    lock_player(player)
    days = min(LONGEST_AUTOMATIC_DAYS, days_left(player, now))
    if days > 0 and not ends_at(player, now):
        _begin(player, Reason.AUTOMATIC_VACATION, days, now)


@transaction.atomic(savepoint=False)
def end(player: Player, now: datetime, moved_in: str | None = None) -> None:
    """The days not begun go back to the allowance."""
    vacation = _running(player, now).first()
    if vacation is None:
        return
    vacation.ends_at = now
    vacation.save()
    # Turns that it saved now get their day. Unpaid, that would double a one-day vacation.
    if vacation.reason == Reason.AUTOMATIC_VACATION and _saved_a_waiting_turn(vacation, moved_in):
        vacation.extra_days = 1
        vacation.save()
    wake("games.jobs.tasks.retime_matches", player.pk)


def _saved_a_waiting_turn(vacation: ClockCredit, moved_in: str | None) -> bool:
    waiting = list(Match.objects.filter(turn_player=vacation.player_id).exclude(pk=moved_in))
    credits = Credits((match, ()) for match in waiting)
    rescues = [each.saved_by for each in map(credits.deadline, waiting) if each and each.saved_by]
    return any(rescue.start == vacation.starts_at for rescue in rescues)


def history(player: Player) -> list[tuple[datetime, datetime]]:
    taken = ClockCredit.objects.filter(player=player).order_by("starts_at")
    return list(taken.values_list("starts_at", "ends_at"))


def forget(player: Player) -> None:
    ClockCredit.objects.filter(player=player).delete()


def _begin(player: Player, reason: Reason, days: int, now: datetime) -> None:
    ClockCredit.objects.create(
        reason=reason, player=player, starts_at=now, ends_at=now + days * _DAY
    )
    wake("games.jobs.tasks.retime_matches", player.pk)
