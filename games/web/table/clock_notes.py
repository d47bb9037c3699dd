"""Says why a table's deadline is what it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.names import spelled_out
from games.engine import clocks
from games.engine.clocks import HOUR, MINUTE, Credit, Deadline, Gain, Reason
from games.matches.table_view import Sitter, TableView

_OWN_PAUSES = (Reason.PAUSE, Reason.OFFICIAL_PAUSE)
_GIFT_SHARES = (4, 2, 1)
_CAUSES = {
    Reason.OUTAGE: gettext_lazy("the site was down"),
    Reason.SITE_PAUSE: gettext_lazy("an admin paused the site"),
    Reason.OFFICIAL_PAUSE: gettext_lazy("an organiser paused the match"),
    Reason.PAUSE: gettext_lazy("the match was paused"),
    Reason.VACATION: gettext_lazy("vacation"),
    Reason.AUTOMATIC_VACATION: gettext_lazy("an automatic vacation"),
    Reason.GIFT: gettext_lazy("time was given"),
    Reason.QUIET_HOURS: gettext_lazy("quiet hours"),
    Reason.WEEKEND: gettext_lazy("the weekend"),
    Reason.SHOWDOWN: gettext_lazy("the showdown"),
}


@dataclass(frozen=True)
class ClockStory:
    notes: list[str]
    gains: Sequence[Gain]
    # The match's own pause, if one is on.
    pause: Credit | None
    # While nobody knows when play resumes there is no deadline to show, only this.
    left_on_resuming: str
    gifts: list[int]

    @property
    def additions(self) -> list[tuple[str, str]]:
        """Each is a duration and its cause. With the clock, they add up to the deadline."""
        return list(_additions(self.gains))


def in_full(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return " ".join([dateformat.format(local, _("D j M, H:i")), str(local.tzname())])


def describe(table: TableView, now: datetime) -> ClockStory | None:
    deadline = table.clock
    if deadline is None:
        return None
    stops = deadline.stops_at(now)
    is_open_ended = deadline.is_open_ended_at(now)
    spare = table.seconds_per_move - deadline.seconds_given
    gifts = {min(table.seconds_per_move // share, spare) for share in _GIFT_SHARES}
    return ClockStory(
        notes=notes(table, now),
        gains=() if is_open_ended else deadline.gains,
        pause=next((stop for stop in stops if stop.reason in _OWN_PAUSES), None),
        left_on_resuming=_in_words(deadline.time_left(now)) if is_open_ended else "",
        gifts=sorted(seconds for seconds in gifts if seconds > 0),
    )


def notes(table: TableView, now: datetime) -> list[str]:
    """What should be seen without asking."""
    if table.clock is None or table.on_turn is None:
        return []
    stops = [_stop_note(stop, table.on_turn) for stop in table.clock.stops_at(now)]
    away = [
        _vacation_note(seat, seat == table.on_turn, table.clock, now)
        for seat in table.seats
        if not seat.place
    ]
    return list(filter(None, [_stage_note(table), *stops[:1], *away, _outage_note(table.clock)]))


def _in_words(duration: timedelta) -> str:
    return clocks.in_words(round(duration.total_seconds()), most_units=2)


def _additions(gains: Sequence[Gain]) -> Iterator[tuple[str, str]]:
    for reason in dict.fromkeys(gain.credit.reason for gain in gains):
        alike = [gain for gain in gains if gain.credit.reason == reason and gain.time]
        if not alike:
            continue
        first, cause = alike[0].credit, str(_CAUSES[reason])
        if len(alike) > 1:
            cause = ngettext(
                "%(cause)s (%(count)d time)", "%(cause)s (%(count)d times)", len(alike)
            ) % {"cause": cause, "count": len(alike)}
        elif first.end > first.start:
            span = {"cause": cause, "start": in_full(first.start), "end": in_full(first.end)}
            cause = _("%(cause)s, %(start)s to %(end)s") % span
        total = sum((gain.time for gain in alike), timedelta())
        credits = [gain.credit for gain in alike]
        if total > sum((each.end - each.start + each.adds for each in credits), timedelta()):
            cause = _("%(cause)s, and time to move after it") % {"cause": cause}
        seconds = round(total.total_seconds())
        yield (
            clocks.in_words(seconds if seconds < HOUR else round(seconds / MINUTE) * MINUTE),
            cause,
        )


def _stop_note(stop: Credit, mover: Sitter) -> str:
    match stop.reason:
        case Reason.SITE_PAUSE:
            note = _("An admin has paused every clock on the site. You can still move.")
        case Reason.OFFICIAL_PAUSE:
            note = _("An organiser has paused the match. You can still move.")
        case Reason.PAUSE if stop.open_ended:
            note = _("The match is paused.")
        case Reason.PAUSE:
            note = _("The match is paused until %(until)s.")
        case Reason.QUIET_HOURS if mover.is_you:
            note = _("The clock stands still for your quiet hours, until %(until)s.")
        case Reason.QUIET_HOURS:
            note = _("The clock stands still for %(name)s’s quiet hours, until %(until)s.")
        case Reason.WEEKEND:
            note = _("The clock stands still for the weekend, until %(until)s.")
        case _:
            return ""
    return note % {"name": spelled_out(mover.name), "until": in_full(stop.end)}


def _vacation_note(seat: Sitter, is_mover: bool, deadline: Deadline, now: datetime) -> str:
    if seat.vacation_end is None or seat.vacation_end <= now:
        return ""
    if not deadline.turn.stops_for_vacation:
        yours = _("You are on vacation until %(until)s, but the clock keeps running here.")
        theirs = _("%(name)s is on vacation until %(until)s, but the clock keeps running here.")
    elif is_mover and not any(stop.reason in clocks.VACATIONS for stop in deadline.stops_at(now)):
        yours = _(
            "You are on vacation until %(until)s, "
            "but the clock has already stopped once this turn, so it keeps running."
        )
        theirs = _(
            "%(name)s is on vacation until %(until)s, "
            "but the clock has already stopped once this turn, so it keeps running."
        )
    else:
        yours = _("You are on vacation until %(until)s.")
        theirs = _("%(name)s is on vacation until %(until)s.")
    note = " ".join([yours, _("Moving ends it.")]) if seat.is_you else theirs
    return note % {"name": spelled_out(seat.name), "until": in_full(seat.vacation_end)}


def _stage_note(table: TableView) -> str:
    if not (table.stage_ends_first and table.stage_deadline):
        return ""
    note = _("The stage ends on %(when)s. If the match isn’t over, it is decided as it stands.")
    return note % {"when": in_full(table.stage_deadline)}


def _outage_note(deadline: Deadline) -> str:
    outages = [each.end - each.start for each in deadline.credits if each.reason == Reason.OUTAGE]
    total = sum(outages, timedelta())
    if total < clocks.LONG_OUTAGE:
        return ""
    note = _("The site was down for %(time)s of this turn, and the clock stood still.")
    return note % {"time": _in_words(total)}
