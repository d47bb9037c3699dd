"""When things fall due. Plain Python: the time always comes in as an argument."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from games.engine import local_time
from games.engine.local_time import QuietHours, Span
from games.rules.language import ngettext, pgettext

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SHORTEST_CLOCK = 10
# The least that outlasts a night's sleep.
OVERNIGHT_CLOCK = 12 * HOUR
LONGEST_CLOCK = 14 * DAY
DEFAULT_CLOCK = DAY

# How long a page takes to show the cards after a call. No clock runs meanwhile.
SHOWDOWN = timedelta(seconds=4)
LONG_OUTAGE = timedelta(minutes=1)
TIME_TO_COME_BACK = timedelta(days=1)

_LOW_SHARE = 0.2
_NONE = timedelta(0)
_UNITS = (DAY, HOUR, MINUTE, 1)
_by_start = attrgetter("start")


class Reason(StrEnum):
    OUTAGE = "outage"
    SITE_PAUSE = "site_pause"
    OFFICIAL_PAUSE = "official_pause"
    PAUSE = "pause"
    VACATION = "vacation"
    AUTOMATIC_VACATION = "automatic_vacation"
    GIFT = "gift"
    QUIET_HOURS = "quiet_hours"
    WEEKEND = "weekend"
    SHOWDOWN = "showdown"


VACATIONS = (Reason.VACATION, Reason.AUTOMATIC_VACATION)
PAUSES = (Reason.PAUSE, Reason.OFFICIAL_PAUSE, Reason.SITE_PAUSE)
# Somebody's act. Like a move, it counts if it comes before the timeout is recorded.
ACTS = (*PAUSES, *VACATIONS, Reason.GIFT)


@dataclass(frozen=True)
class Credit:
    """A stretch in which a clock stands still, or (for a gift) a moment at which it gains."""

    reason: Reason
    start: datetime
    end: datetime
    adds: timedelta = _NONE
    # The end is then only a limit: somebody is expected to resume before it.
    open_ended: bool = False


@dataclass(frozen=True)
class Turn:
    """A turn's terms, as they were when it started."""

    started: datetime
    seconds_per_move: int
    quiet_hours: QuietHours | None = None
    weekend_zone: str = ""
    allows_vacation: bool = True
    # How much of a showdown the table had yet to watch.
    showdown: timedelta = _NONE

    @property
    def showdown_until(self) -> datetime:
        return self.started + self.showdown

    @property
    def clock(self) -> timedelta:
        return timedelta(seconds=self.seconds_per_move)

    @property
    def low_time(self) -> timedelta:
        """With this much left, the player is warned."""
        return self.clock * _LOW_SHARE

    @property
    def stops_for_vacation(self) -> bool:
        return self.allows_vacation and self.seconds_per_move >= DAY


class Gain(NamedTuple):
    """How much later a credit made the deadline. Time that two cover goes to the first."""

    credit: Credit
    time: timedelta


@dataclass(frozen=True)
class Deadline:
    """`at` is the turn's start, plus its clock, plus every gain."""

    turn: Turn
    at: datetime
    gains: tuple[Gain, ...]
    # The automatic vacation without which the turn would have run out. It gets only one.
    saved_by: Credit | None = None

    @property
    def credits(self) -> list[Credit]:
        return [gain.credit for gain in self.gains]

    @property
    def seconds_given(self) -> int:
        return round(sum(credit.adds.total_seconds() for credit in self.credits))

    def stops_at(self, moment: datetime) -> list[Credit]:
        """What keeps the clock still at the moment, the longest-lasting first."""
        stops = [credit for credit in self.credits if credit.start <= moment < credit.end]
        return sorted(stops, key=attrgetter("end"), reverse=True)

    def is_held_at(self, moment: datetime) -> bool:
        """Whether a pause or vacation is on. One can end early, and bring the deadline nearer."""
        return any(credit.reason in ACTS for credit in self.stops_at(moment))

    def is_open_ended_at(self, moment: datetime) -> bool:
        """Whether a pause with no date is on, so that `at` is only a limit."""
        return any(credit.open_ended for credit in self.stops_at(moment))

    def time_left(self, now: datetime) -> timedelta:
        """How long the clock has yet to run."""
        return sum((end - max(start, now) for start, end in self._running() if end > now), _NONE)

    def time_taken(self, now: datetime) -> timedelta:
        """How long the player has kept the table waiting. A vacation is their own choice."""
        stops = [each for each in self.credits if each.reason not in VACATIONS]
        return now - self.turn.started - time_stopped(stops, self.turn.started, now)

    def when_left(self, time_left: timedelta) -> datetime:
        """The last moment at which the clock still has so long to run."""
        for start, end in reversed(list(self._running())):
            if end - start >= time_left:
                return end - time_left
            time_left -= end - start
        return self.turn.started

    def _running(self) -> Iterator[Span]:
        moment = self.turn.started
        for credit in self.credits:
            if credit.start > moment:
                yield Span(moment, credit.start)
            moment = max(moment, credit.end)
        yield Span(moment, self.at)


def deadline(turn: Turn, recorded: Iterable[Credit] = ()) -> Deadline:
    """When the turn runs out, and why then.

    `recorded` holds the site's outages and pauses, the match's pauses, this turn's gifts and
    the mover's vacations. Quiet hours, weekends and a showdown come from the turn itself.
    """
    if turn.showdown:
        recorded = [Credit(Reason.SHOWDOWN, turn.started, turn.showdown_until), *recorded]
    credits = [
        credit
        for credit in sorted(recorded, key=_by_start)
        if credit.end >= turn.started
        and (turn.stops_for_vacation or credit.reason not in VACATIONS)
    ]
    counted = [credit for credit in credits if credit.reason != Reason.AUTOMATIC_VACATION]
    for vacation in (each for each in credits if each.reason == Reason.AUTOMATIC_VACATION):
        earlier = [credit for credit in counted if credit.start < vacation.start]
        counted.append(vacation)
        if _run_clock(turn, earlier).at <= vacation.end:
            # Once a turn: a later one, which another match set off, does not stop this clock.
            return replace(_run_clock(turn, counted), saved_by=vacation)
    return _run_clock(turn, counted)


def _run_clock(turn: Turn, recorded: Sequence[Credit]) -> Deadline:
    pending = deque(sorted(recorded, key=_by_start))
    last_act = max((each.start for each in recorded if each.reason in ACTS), default=turn.started)
    moment, left, gains = turn.started, turn.clock, []
    while coming := [*islice(pending, 1), *_next_recurring(turn, moment)]:
        credit, before = min(coming, key=_by_start), moment + left
        if credit.start >= before and credit.start > last_act:
            break
        if pending and credit is pending[0]:
            pending.popleft()
        left = max(before - max(moment, credit.start), _least_after(credit, turn)) + credit.adds
        moment = max(moment, credit.end)
        gains.append(Gain(credit, moment + left - before))
    return Deadline(turn, moment + left, tuple(gains))


def _least_after(credit: Credit, turn: Turn) -> timedelta:
    """A stop may end while the player is away, so most leave time to come back and move."""
    length = credit.end - credit.start
    match credit.reason:
        case Reason.PAUSE | Reason.AUTOMATIC_VACATION:
            return min(turn.clock, TIME_TO_COME_BACK)
        case Reason.OFFICIAL_PAUSE | Reason.SITE_PAUSE:
            # These end with no notice, which a short clock would not survive.
            return min(max(turn.clock, length), TIME_TO_COME_BACK)
        case Reason.OUTAGE if length >= LONG_OUTAGE:
            return min(turn.low_time, length)
        case Reason.VACATION:
            # Out of the rest of the day that was paid for, so that nothing is stretched.
            return min(timedelta(hours=1), -length % timedelta(days=1))
    return _NONE


def _next_recurring(turn: Turn, moment: datetime) -> Iterator[Credit]:
    if turn.quiet_hours and HOUR <= turn.seconds_per_move <= DAY:
        yield Credit(Reason.QUIET_HOURS, *turn.quiet_hours.next_night(moment))
    if turn.weekend_zone:
        yield Credit(Reason.WEEKEND, *local_time.next_weekend(turn.weekend_zone, moment))


def time_stopped(credits: Iterable[Credit], start: datetime, end: datetime) -> timedelta:
    """How much of the stretch they cover. Time that two cover counts once."""
    total, moment = _NONE, start
    for credit in sorted(credits, key=_by_start):
        total += max(min(credit.end, end) - max(credit.start, moment), _NONE)
        moment = max(moment, credit.end)
    return total


def is_correspondence(seconds_per_move: int) -> bool:
    """Whether players are expected to go away between moves."""
    return seconds_per_move >= HOUR


def invitation_expiry(opened: datetime, seconds_per_move: int, rated: bool) -> datetime:
    """A fast table expires soon: it could otherwise start long after its host has gone."""
    if rated and seconds_per_move < OVERNIGHT_CLOCK:
        # There a missed first move loses, and the last guest chooses when it falls due.
        return opened + timedelta(seconds=max(seconds_per_move, 10 * MINUTE))
    return opened + (
        timedelta(days=7) if is_correspondence(seconds_per_move) else timedelta(hours=1)
    )


def in_words(seconds: int, most_units: int = len(_UNITS)) -> str:
    """A duration such as "1 day 12 hours", rounded down to its largest units."""
    parts: list[str] = []
    for unit in _UNITS:
        count, seconds = divmod(seconds, unit)
        if count or parts:
            parts.append(_so_many(count, unit) if count else "")
    space = pgettext("between the units of a duration", " ")
    return space.join(filter(None, parts[:most_units])) or _so_many(0, 1)


def _so_many(count: int, unit: int) -> str:
    if unit == DAY:
        phrase = ngettext("%(count)d day", "%(count)d days", count)
    elif unit == HOUR:
        phrase = ngettext("%(count)d hour", "%(count)d hours", count)
    elif unit == MINUTE:
        phrase = ngettext("%(count)d minute", "%(count)d minutes", count)
    else:
        phrase = ngettext("%(count)d second", "%(count)d seconds", count)
    return phrase % {"count": count}
