"""Gets the site going again after the system clock has stepped back.

Whatever began in what is now the future begins now. No other turn's start is touched, so a step
can give a player time, but never takes any.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Least

from games.clubs.models import Repeat
from games.ladders.models import Ladder
from games.matches import deadlines, heartbeat
from games.matches.models import ClockCredit, Event, Heartbeat, Match, Status
from games.notifications.models import Message, Notice
from games.tournaments import access, pairings
from games.tournaments.models import Status as TournamentStatus
from games.tournaments.models import Tournament
from liars.ops.models import Pulse

logger = logging.getLogger(__name__)


@transaction.atomic
def recover(clock: Callable[[], datetime], saw_it_step: bool) -> None:
    """A heartbeat that is a little ahead may be another machine's, unless this one saw the step."""
    beat = Heartbeat.objects.select_for_update().first()
    now = clock()
    if beat is None or beat.at - now <= (timedelta(0) if saw_it_step else heartbeat.MOST_SKEW):
        return
    step = beat.at - now
    logger.warning("The system clock has stepped back by %.0f seconds.", step.total_seconds())
    # First, since it reads the outages as they were, and since tournaments are locked first.
    for key in list(Tournament.objects.filter(status=TournamentStatus.PLAYING).values_list("pk")):
        _bring_back_stages(access.lock(*key), now)
    _bring_back_matches(now)
    if _bring_back_stops(beat.at, now):
        Match.objects.filter(status=Status.PLAYING, due_at__gt=now).update(due_at=now)
    _bring_back_waiting_work(step, now)
    Pulse.objects.filter(at__gt=now).delete()
    Heartbeat.objects.update(at=now)


def _bring_back_stages(tournament: Tournament, now: datetime) -> None:
    """A stage also returns what it was given for outages that are now in the future."""
    for stage in tournament.stages.exclude(published_at=None):
        assert stage.published_at
        start = max(stage.published_at, now)
        given = deadlines.time_site_was_stopped(start, tournament.credited_until or now)
        if ahead := start - now + given:
            tables = pairings.undecided(tournament).filter(stage=stage)
            tables.update(deadline=F("deadline") - ahead)
    tournament.stages.filter(published_at__gt=now).update(published_at=now)
    for field in ("credited_until", "paused_at"):
        Tournament.objects.filter(pk=tournament.pk, **{f"{field}__gt": now}).update(**{field: now})
    Tournament.objects.filter(pk=tournament.pk).update(due_at=now)


def _bring_back_matches(now: datetime) -> None:
    """The sweep works their deadlines out afresh."""
    live = Match.objects.filter(due_at__gt=now)
    live.filter(turn_started_at__gt=now).update(turn_started_at=now, due_at=now)
    live.filter(status=Status.PLAYING, turn_player=None).update(due_at=now)
    opened = live.filter(status=Status.OPEN, created_at__gt=now)
    for key, created_at in list(opened.values_list("pk", "created_at")):
        expiry = F("deadline") - (created_at - now)
        opened.filter(pk=key).update(created_at=now, deadline=expiry, due_at=expiry)


def _bring_back_stops(stepped_from: datetime, now: datetime) -> bool:
    """Those that were over end now, and those that are on keep their length. Whether any moved."""
    over = ClockCredit.objects.filter(ends_at__gt=now, ends_at__lte=stepped_from)
    moved = over.update(starts_at=Least("starts_at", Value(now)), ends_at=now)
    for stop in ClockCredit.objects.filter(starts_at__gt=now):
        stop.starts_at, stop.ends_at = now, now + (stop.ends_at - stop.starts_at)
        stop.save()
        moved += 1
    return moved > 0


def _bring_back_waiting_work(step: timedelta, now: datetime) -> None:
    """Leases and retries keep their length. Work that is looked at too soon is put off again."""
    for model in (Ladder, Tournament, Repeat, Event, Notice, Message):
        model.objects.filter(due_at__gt=now).update(due_at=F("due_at") - step)
    # A notice's wait counts from these.
    Event.objects.filter(due_at__isnull=False, at__gt=now).update(at=now)
    Notice.objects.filter(due_at__isnull=False, created_at__gt=now).update(created_at=now)
