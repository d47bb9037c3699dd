"""When a repeat's tournaments start, and what each is called."""

import calendar
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.utils import dateformat
from django.utils.translation import gettext as _

from games.clubs.models import Period, Repeat
from games.engine import local_time
from games.tournaments.models import Status

# How long before the start, or before check-in, the members are invited or entered.
_NOTICE: dict[str, timedelta] = {Period.WEEK: timedelta(days=3), Period.MONTH: timedelta(days=7)}


def starts(repeat: Repeat) -> Iterator[datetime]:
    """Endless. Each is counted from the first, so that the 31st comes back after February."""
    first = repeat.counted_from.astimezone(ZoneInfo(repeat.time_zone))
    for steps in count():
        day = _day(first.date(), repeat.period, steps)
        yield local_time.on(day, first.time(), repeat.time_zone)


def start_after(repeat: Repeat, moment: datetime) -> datetime:
    return next(start for start in starts(repeat) if start > moment)


def coming(repeat: Repeat, now: datetime) -> Iterator[datetime]:
    """The starts of those not yet made. Any that an outage or a delay has overtaken is skipped."""
    latest = repeat.latest
    after = max(now, latest.starts_at or now) if latest.status == Status.OPEN else now
    return (start for start in starts(repeat) if start >= repeat.next_at and start > after)


def call_time(repeat: Repeat) -> datetime | None:
    """When the members are to be invited to the latest, or entered. None if they are not."""
    latest = repeat.latest
    if repeat.latest_is_called or latest.status != Status.OPEN or latest.starts_at is None:
        return None
    return (latest.check_in_opens_at or latest.starts_at) - _NOTICE[repeat.period]


def name_for(repeat: Repeat, start: datetime) -> str:
    # Translators: dates, in Django's format, such as "2 July 2027" and "July 2027".
    form = _("j F Y") if repeat.period == Period.WEEK else _("F Y")
    when = dateformat.format(start.astimezone(ZoneInfo(repeat.time_zone)), form)
    return _("%(name)s, %(date)s") % {"name": repeat.name, "date": when}


def _day(first: date, period: str, steps: int) -> date:
    if period == Period.WEEK:
        return first + timedelta(weeks=steps)
    years, months = divmod(first.month - 1 + steps, 12)
    year, month = first.year + years, months + 1
    return date(year, month, min(first.day, calendar.monthrange(year, month)[1]))
