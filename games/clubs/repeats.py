"""Creating a club's tournament, and making one repeat, change its plan or stop."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Club, Player
from games.clubs import access, schedule, whole_club
from games.clubs.models import LONGEST_REPEAT_NAME, Call, Edition, Period, Repeat
from games.matches.errors import InvalidInput
from games.notifications.wording import in_zone
from games.rules.phrasing import one_line, quoted
from games.tournaments import ending, organising
from games.tournaments.models import HAS_LEFT, Status, Tournament
from games.tournaments.settings import FURTHEST_START

MOST_IN_A_CLUB = 10


class Plan(NamedTuple):
    name: str
    period: str
    call: str
    # Of the first one that has not been made.
    next_at: datetime


def repeat_of(tournament: Tournament) -> Repeat | None:
    return Repeat.objects.filter(editions__tournament=tournament).select_related("latest").first()


@transaction.atomic
def create_tournament(
    club: Club, chosen: Mapping[str, Any], call: str, period: str, by: Player, now: datetime
) -> tuple[Tournament, whole_club.Called | None]:
    """With an empty period it is played once."""
    access.lock_as_organiser(club.pk, by, now)
    chosen, repeat = {**chosen, "club": club}, None
    if period:
        if (start := chosen.get("starts_at")) is None:
            raise InvalidInput(_("A tournament that repeats needs a time to start."))
        repeat = Repeat(club=club, counted_from=start, time_zone=by.time_zone)
        repeat.name, repeat.period = _checked_name(chosen["name"]), period
        chosen["name"] = schedule.name_for(repeat, start)
    tournament = organising.create(by, chosen, now)
    if repeat:
        repeat.latest, repeat.call = tournament, call
        repeat.next_at = schedule.start_after(repeat, repeat.counted_from)
        # The club is called again at the usual time, for those who have joined it by then.
        repeat.latest_is_called = call == Call.NOBODY
        _set_going(repeat, by, now)
    if call == Call.NOBODY:
        return tournament, None
    return tournament, whole_club.call(tournament.pk, call == Call.INVITE, by, now)


@transaction.atomic
def set_plan(tournament: Tournament, plan: Plan, by: Player, now: datetime) -> None:
    """For those that have not been made. It also starts a repeat, or one that had stopped."""
    club = _lock_club_of(tournament, by, now)
    repeat = repeat_of(tournament) or Repeat(club=club, latest=tournament)
    latest = repeat.latest
    earliest = max(now, latest.starts_at or now) if latest.status == Status.OPEN else now
    if not earliest < plan.next_at <= now + FURTHEST_START:
        raise InvalidInput(
            _("The next start must be after %(when)s, and within two years.")
            % {"when": in_zone(earliest, by.time_zone)}
        )
    # Otherwise saving in February would turn the 31st into the 28th for good.
    as_it_was = repeat.pk and (repeat.period, next(schedule.coming(repeat, now)))
    if (plan.period, plan.next_at) != as_it_was:
        repeat.counted_from, repeat.time_zone = plan.next_at, by.time_zone
    repeat.name = _checked_name(plan.name)
    repeat.period, repeat.call, repeat.next_at = plan.period, plan.call, plan.next_at
    _set_going(repeat, by, now)


@transaction.atomic
def stop(tournament: Tournament, by: Player, now: datetime) -> None:
    """The coming one is still played, unless it was made by itself and nobody has come to it."""
    _lock_club_of(tournament, by, now)
    repeat = repeat_of(tournament)
    if repeat is None or repeat.is_stopped:
        raise InvalidInput(_("This tournament does not repeat."))
    mark_stopped(repeat, by, "", now)
    latest = repeat.latest
    if schedule.call_time(repeat) and not latest.entrants.exclude(status__in=HAS_LEFT).exists():
        ending.cancel(latest.pk, by, _("It no longer repeats."), now)


def mark_stopped(repeat: Repeat, by: Player | None, reason: str, now: datetime) -> None:
    repeat.is_stopped, repeat.version = True, repeat.version + 1
    repeat.save()
    text = _("Stopped repeating %(name)s.") % {"name": quoted(repeat.name)}
    audit.record(repeat.club, audit.Act.NOTE, by, now, text, reason=reason)


def _lock_club_of(tournament: Tournament, by: Player, now: datetime) -> Club:
    if tournament.club_id is None:
        raise InvalidInput(_("Only a club’s tournament can repeat."))
    return access.lock_as_organiser(tournament.club_id, by, now)


def _checked_name(name: str) -> str:
    if not (0 < len(name) <= LONGEST_REPEAT_NAME and name.isprintable() and name == one_line(name)):
        raise InvalidInput(
            _("A tournament that repeats takes a name of 1 to %(most)s visible characters.")
            % {"most": LONGEST_REPEAT_NAME}
        )
    return name


def _set_going(repeat: Repeat, by: Player, now: datetime) -> None:
    others = repeat.club.repeats.filter(is_stopped=False).exclude(pk=repeat.pk)
    if others.count() >= MOST_IN_A_CLUB:
        raise InvalidInput(
            _("A club has at most %(most)s tournaments that repeat. Stop one first.")
            % {"most": MOST_IN_A_CLUB}
        )
    repeat.is_stopped, repeat.due_at, repeat.version = False, now, repeat.version + 1
    repeat.save()
    Edition.objects.get_or_create(
        tournament=repeat.latest, defaults={"repeat": repeat, "number": 1}
    )
    text = (
        _("Set %(name)s to repeat every week, from %(when)s. Members: %(call)s.")
        if repeat.period == Period.WEEK
        else _("Set %(name)s to repeat every month, from %(when)s. Members: %(call)s.")
    ) % {
        "name": quoted(repeat.name),
        "when": in_zone(repeat.next_at, repeat.time_zone),
        "call": repeat.get_call_display().lower(),
    }
    audit.record(repeat.club, audit.Act.NOTE, by, now, text)
