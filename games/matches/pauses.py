"""Stops and starts the clocks of one match, or of the whole site, and adds time to a turn.

Whoever calls has checked who may, and holds a transaction and the match's lock.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.clocks import PAUSES, Reason
from games.matches import deadlines, heartbeat
from games.matches.access import lock
from games.matches.announce import hint, record_event
from games.matches.errors import InvalidInput
from games.matches.models import ClockCredit, Event, Match, Seat, Status

LONGEST_PAUSE = timedelta(days=365)


def running(match: Match | None, now: datetime) -> ClockCredit | None:
    """The match's own pause, or with no match the site's."""
    pauses = ClockCredit.objects.filter(
        reason__in=PAUSES, player=None, match=match, ends_at__gt=now
    )
    return pauses.first()


def site_open_until(now: datetime) -> datetime | None:
    """As `heartbeat.up_until`, but also None while the whole site is paused."""
    return None if running(None, now) else heartbeat.up_until(now)


def check_pause(match: Match | None, until: datetime | None, now: datetime) -> None:
    if running(match, now):
        raise InvalidInput(_("The clocks are already paused."))
    if until and not now < until <= now + LONGEST_PAUSE:
        why = ngettext(
            "A pause must end in the future, and within %(count)d day.",
            "A pause must end in the future, and within %(count)d days.",
            LONGEST_PAUSE.days,
        )
        raise InvalidInput(why % {"count": LONGEST_PAUSE.days})


def check_resume(match: Match | None, now: datetime) -> ClockCredit:
    pause = running(match, now)
    if pause is None:
        raise InvalidInput(_("The clocks are not paused."))
    return pause


def pause(
    reason: Reason, match: Match | None, until: datetime | None, now: datetime
) -> ClockCredit:
    check_pause(match, until, now)
    return ClockCredit.objects.create(
        reason=reason,
        match=match,
        starts_at=now,
        ends_at=until or now + LONGEST_PAUSE,
        open_ended=until is None,
    )


def resume(match: Match | None, now: datetime, notice: timedelta = timedelta(0)) -> ClockCredit:
    pause = check_resume(match, now)
    pause.ends_at, pause.open_ended = now + notice, False
    pause.save()
    return pause


def pause_together(match_ids: Iterable[str], now: datetime) -> None:
    """It needs no match's lock, since every timeout works its deadline out afresh."""
    stop = {"starts_at": now, "ends_at": now + LONGEST_PAUSE, "open_ended": True}
    ClockCredit.objects.bulk_create(
        ClockCredit(reason=Reason.OFFICIAL_PAUSE, match_id=key, **stop) for key in match_ids
    )


def resume_together(match_ids: Iterable[str], paused_at: datetime, now: datetime) -> None:
    """A match that was also paused by itself stays so."""
    pauses = ClockCredit.objects.filter(reason=Reason.OFFICIAL_PAUSE, match__in=match_ids)
    pauses.filter(starts_at=paused_at, open_ended=True).update(ends_at=now, open_ended=False)


def lapse_offer(match: Match, now: datetime) -> None:
    match.offers.filter(expires_at__gt=now).update(expires_at=now)


def add_time(match: Match, seconds: int, now: datetime) -> None:
    if match.turn_player_id is None:
        raise InvalidInput(_("A bot needs no more time."))
    ClockCredit.objects.create(
        reason=Reason.GIFT,
        match=match,
        version=match.clock_version,
        starts_at=now,
        ends_at=now,
        added_seconds=seconds,
    )


def clock_changed(
    match: Match, seats: Sequence[Seat], now: datetime, by: int | None = None
) -> None:
    """Stores the deadline as it now is, and tells the table."""
    if not match.waits_for_bot:
        deadlines.keep(match, deadlines.work_out(match), now)
        match.save(update_fields=["deadline", "due_at"])
    record_event(match, seats, Event.Kind.CLOCK, now, by)


def retime_matches(player_id: int | None, clock: Callable[[], datetime]) -> None:
    """One player's after a vacation starts or ends, or everyone's after the site resumes.

    No deadline depends on this. It makes notices, lists and open pages prompt.
    """
    playing = Match.objects.filter(status=Status.PLAYING)
    if player_id:
        playing = playing.filter(seats__player=player_id)
    for match_id in list(playing.values_list("pk", flat=True)):
        with transaction.atomic():
            match, seats = lock(match_id)
            if match.turn_player_id and player_id in (None, match.turn_player_id):
                clock_changed(match, seats, clock())
            else:
                hint(match_id, "clock")
