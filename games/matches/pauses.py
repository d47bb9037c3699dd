"""Stops and starts the clocks of one match, or of the whole site, and adds time to a turn.

Whoever calls has checked who may, and holds a transaction and the match's lock.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction

from games.clocks import Reason
from games.matches import deadlines
from games.matches.announce import hint, record_event
from games.matches.errors import InvalidInput
from games.matches.models import ClockCredit, Event, Match, Seat, Status
from games.matches.queries import lock

LONGEST_PAUSE = timedelta(days=365)


def running(match: Match | None, now: datetime) -> ClockCredit | None:
    """The match's own pause, or with no match the site's."""
    reason = Reason.PAUSE if match else Reason.SITE_PAUSE
    pauses = ClockCredit.objects.filter(reason=reason, player=None, match=match, ends_at__gt=now)
    return pauses.first()


def check_pause(match: Match | None, until: datetime | None, now: datetime) -> None:
    if running(match, now):
        raise InvalidInput("The clocks are already paused.")
    if until and not now < until <= now + LONGEST_PAUSE:
        raise InvalidInput(f"A pause must end in the next {LONGEST_PAUSE.days} days.")


def check_resume(match: Match | None, now: datetime) -> ClockCredit:
    pause = running(match, now)
    if pause is None:
        raise InvalidInput("The clocks are not paused.")
    return pause


def pause(match: Match | None, until: datetime | None, now: datetime) -> ClockCredit:
    check_pause(match, until, now)
    return ClockCredit.objects.create(
        reason=Reason.PAUSE if match else Reason.SITE_PAUSE,
        match=match,
        starts_at=now,
        ends_at=until or now + LONGEST_PAUSE,
        open_ended=until is None,
    )


def resume(match: Match | None, now: datetime) -> ClockCredit:
    pause = check_resume(match, now)
    pause.ends_at = now
    pause.save()
    return pause


def add_time(match: Match, seconds: int, now: datetime) -> None:
    if match.turn_player_id is None:
        raise InvalidInput("A bot needs no more time.")
    ClockCredit.objects.create(
        reason=Reason.GIFT,
        match=match,
        version=match.version,
        starts_at=now,
        ends_at=now,
        added_seconds=seconds,
    )


def clock_changed(
    match: Match, seats: Sequence[Seat], now: datetime, by: int | None = None
) -> None:
    """Stores the deadline as it now is, and tells the table."""
    if not match.waits_for_bot:
        deadlines.keep(match, deadlines.work_out(match, seats), now)
        match.save(update_fields=["deadline", "due_at"])
    record_event(match, seats, Event.Kind.CLOCK, now, by)


def retime_matches(player_id: int, now: datetime) -> None:
    """After a vacation starts or ends. It only makes lists and open pages prompt."""
    playing = Match.objects.filter(seats__player=player_id, status=Status.PLAYING)
    for match_id in playing.values_list("pk", flat=True):
        with transaction.atomic():
            match, seats = lock(match_id)
            if match.turn_player_id == player_id:
                clock_changed(match, seats, now)
            else:
                hint(match_id, "clock")
