"""When things fall due. Plain Python: the time always comes in as an argument."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from games import local_time
from games.local_time import QuietHours, Span

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SHORTEST_CLOCK = 10
LONGEST_CLOCK = 14 * DAY
DEFAULT_CLOCK = DAY

_NONE = timedelta(0)
_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1))
_by_start = attrgetter("start")


class Reason(StrEnum):
    OUTAGE = "outage"
    SITE_PAUSE = "site_pause"
    PAUSE = "pause"
    VACATION = "vacation"
    AUTOMATIC_VACATION = "automatic_vacation"
    GIFT = "gift"
    QUIET_HOURS = "quiet_hours"
    WEEKEND = "weekend"


VACATIONS = (Reason.VACATION, Reason.AUTOMATIC_VACATION)
# These may end while the player is away, so they leave time to come back and move.
_LEAVING_TIME = (Reason.SITE_PAUSE, Reason.PAUSE, Reason.AUTOMATIC_VACATION)
# Somebody's act. Like a move, it counts if it comes before the timeout is recorded.
ACTS = (*_LEAVING_TIME, Reason.VACATION, Reason.GIFT)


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
    saved_by_vacation: bool = False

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

    def time_left(self, now: datetime) -> timedelta:
        """How long the clock has yet to run."""
        return sum((end - max(start, now) for start, end in self._running() if end > now), _NONE)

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
    the mover's vacations. Quiet hours and weekends come from the turn itself.
    """
    credits = [
        credit
        for credit in sorted(recorded, key=_by_start)
        if credit.end >= turn.started
        and (turn.stops_for_vacation or credit.reason not in VACATIONS)
    ]
    counted = [credit for credit in credits if credit.reason != Reason.AUTOMATIC_VACATION]
    result = _run_clock(turn, counted)
    for vacation in (each for each in credits if each.reason == Reason.AUTOMATIC_VACATION):
        saves_the_turn = result.at <= vacation.end
        counted.append(vacation)
        result = _run_clock(turn, counted)
        if saves_the_turn:
            # Once a turn: a later one, which another match set off, does not stop this clock.
            return replace(result, saved_by_vacation=True)
    return result


def _run_clock(turn: Turn, recorded: Sequence[Credit]) -> Deadline:
    clock = timedelta(seconds=turn.seconds_per_move)
    acts = [credit.start for credit in recorded if credit.reason in ACTS]
    last_act = max(acts, default=turn.started)
    moment, left, gains = turn.started, clock, []
    for credit in heapq.merge(sorted(recorded, key=_by_start), *_recurring(turn), key=_by_start):
        before = moment + left
        if credit.start >= before and credit.start > last_act:
            break
        least = min(clock, timedelta(days=1)) if credit.reason in _LEAVING_TIME else _NONE
        left = max(before - max(moment, credit.start), least) + credit.adds
        moment = max(moment, credit.end)
        gains.append(Gain(credit, moment + left - before))
    return Deadline(turn, moment + left, tuple(gains))


def _recurring(turn: Turn) -> Iterator[Iterator[Credit]]:
    if turn.quiet_hours and HOUR <= turn.seconds_per_move <= DAY:
        yield (Credit(Reason.QUIET_HOURS, *span) for span in turn.quiet_hours.nights(turn.started))
    if turn.weekend_zone:
        weekends = local_time.weekends(turn.weekend_zone, turn.started)
        yield (Credit(Reason.WEEKEND, *span) for span in weekends)


def is_correspondence(seconds_per_move: int) -> bool:
    """Whether players are expected to go away between moves."""
    return seconds_per_move >= HOUR


def invitation_expiry(opened: datetime, seconds_per_move: int) -> datetime:
    """A fast table expires soon: it could otherwise start long after its host has gone."""
    return opened + (
        timedelta(days=7) if is_correspondence(seconds_per_move) else timedelta(hours=1)
    )


def in_words(seconds: int, most_units: int = len(_UNITS)) -> str:
    """A duration such as "1 day 12 hours", rounded down to its largest units."""
    parts: list[str] = []
    for unit, length in _UNITS:
        count, seconds = divmod(seconds, length)
        if count or parts:
            parts.append(f"{count} {unit}{'s' * (count != 1)}" if count else "")
    return " ".join(filter(None, parts[:most_units])) or "0 seconds"
