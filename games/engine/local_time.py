"""Nights, weekends and times of day in somebody's zone, as UTC. Plain Python.

They follow the wall clock, so a change of daylight saving makes one an hour longer or shorter.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

LONGEST_QUIET = timedelta(hours=10)
_ONE_DAY = timedelta(days=1)
_SATURDAY = 5


class Span(NamedTuple):
    start: datetime
    end: datetime


def on(day: date, hour: time, zone: str) -> datetime:
    """An hour that daylight saving skips falls just after, and one that it repeats is the first."""
    return datetime.combine(day, hour, ZoneInfo(zone)).astimezone(UTC)


def _days_around(moment: datetime, zone: str) -> Iterator[date]:
    """Endless, and from early enough to catch a night or weekend that has begun."""
    today = moment.astimezone(ZoneInfo(zone)).date()
    return (today + timedelta(days=offset) for offset in count(-2))


def next_time(hour: time, zone: str, moment: datetime) -> datetime:
    """The first time, from this moment on, that the zone's clocks show the hour."""
    return next(at for day in _days_around(moment, zone) if (at := on(day, hour, zone)) >= moment)


def next_weekend(zone: str, moment: datetime) -> Span:
    """The first Saturday and Sunday that have not ended by the moment."""
    saturdays = (day for day in _days_around(moment, zone) if day.weekday() == _SATURDAY)
    spans = (Span(on(day, time(), zone), on(day + 2 * _ONE_DAY, time(), zone)) for day in saturdays)
    return next(span for span in spans if span.end > moment)


@dataclass(frozen=True)
class QuietHours:
    zone: str
    start: time
    end: time

    @property
    def length(self) -> timedelta:
        start, end = (datetime.combine(date.min, hour) for hour in (self.start, self.end))
        return (end - start) % _ONE_DAY

    def next_night(self, moment: datetime) -> Span:
        """The first night that has not ended by the moment."""
        to_morning = timedelta(0) if self.start < self.end else _ONE_DAY
        nights = (
            Span(on(day, self.start, self.zone), on(day + to_morning, self.end, self.zone))
            for day in _days_around(moment, self.zone)
        )
        return next(night for night in nights if night.end > max(moment, night.start))

    def night_at(self, moment: datetime) -> Span | None:
        night = self.next_night(moment)
        return night if night.start <= moment else None

    def after(self, moment: datetime) -> datetime:
        """The moment itself, or the morning if it is in the night."""
        night = self.night_at(moment)
        return night.end if night else moment


def quiet_hours(zone: str, start: time | None, end: time | None) -> QuietHours | None:
    return None if start is None or end is None else QuietHours(zone, start, end)
