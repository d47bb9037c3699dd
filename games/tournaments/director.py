"""Runs a tournament by itself: compares what is stored with what should be, and mends that.

Each step is one transaction that starts from the rows alone. So it is safe to run twice, twice
at once, or again after a worker has died, and whatever an organiser changed is simply found.
"""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import count

from django.db import transaction
from django.db.models import Min, Subquery

from games.engine.formats import pairing as formats
from games.matches.announce import hint_tournament, wake
from games.matches.models import ClockCredit
from games.tournaments import (
    access,
    ending,
    pairing_matches,
    pairings,
    results,
    snapshot,
    stages,
    starting,
    timing,
)
from games.tournaments.models import Status, Tournament

# Then other tournaments get a turn, or the page that asked gets its answer.
_FEWEST_STEPS, _TURN_SECONDS = 12, 3
_SOONEST_LOOK = timedelta(seconds=1)
_TIDYING = (pairing_matches.stop_needless_match, pairing_matches.pass_ruling_to_match)
# In order: a result comes before its deadline, and outages are made up for before it is judged.
_DUTIES: dict[str, tuple[Callable[[Tournament, datetime], bool], ...]] = {
    Status.OPEN: (starting.call_check_in, starting.start_on_time),
    Status.PLAYING: (
        *_TIDYING,
        results.take_in_result,
        ending.cancel_if_empty,
        pairing_matches.unseat_leaver,
        timing.credit_outages,
        results.adjudicate_overdue,
        pairing_matches.update_match,
        pairing_matches.start_matches,
    ),
    Status.FINISHED: _TIDYING,
    Status.CANCELLED: _TIDYING,
}


def notice_end_of(match_id: str, now: datetime) -> None:
    if Tournament.objects.filter(pairing_matches__match=match_id).update(due_at=now):
        wake("games.jobs.tasks.tend_tournaments")


def notice_outages(now: datetime) -> None:
    """So that deadlines show the time that they have gained at once, and not only when due."""
    ended = ClockCredit.objects.filter(player=None, match=None, ends_at__lte=now)
    last = ended.order_by("-ends_at").values("ends_at")[:1]
    waiting = Tournament.objects.filter(due_at__gt=now, status=Status.PLAYING)
    if behind := list(
        waiting.filter(credited_until__lt=Subquery(last)).values_list("pk", flat=True)
    ):
        Tournament.objects.filter(pk__in=behind).update(due_at=now)


def advance(tournament_id: int, clock: Callable[[], datetime]) -> None:
    """It reads the clock for each step, so that no match is dealt with its time already gone."""
    asked_for, began = Tournament.objects.get(pk=tournament_id).due_at, time.monotonic()
    for steps in count(1):
        now = clock()
        has_more_to_do = _do_a_duty(tournament_id, now) or _pair(tournament_id, now)
        has_had_its_turn = steps >= _FEWEST_STEPS and time.monotonic() - began > _TURN_SECONDS
        if has_had_its_turn or not has_more_to_do:
            break
    with transaction.atomic():
        tournament, now = access.lock(tournament_id), clock()
        # If it has changed, somebody has asked for another look meanwhile.
        if tournament.due_at == asked_for:
            tournament.due_at = now if has_more_to_do else _next_look(tournament, now)
            tournament.save(update_fields=["due_at"])
        # Once a turn, since every open page then draws the standings again.
        hint_tournament(tournament.slug)


@transaction.atomic
def _do_a_duty(tournament_id: int, now: datetime) -> bool:
    tournament = access.lock(tournament_id)
    has_worked = any(duty(tournament, now) for duty in _DUTIES[tournament.status])
    if has_worked:
        access.save(tournament)
    return has_worked


def _pair(tournament_id: int, now: datetime) -> bool:
    """It reckons without the lock, which on SQLite would hold up every move."""
    seen = Tournament.objects.get(pk=tournament_id)
    if seen.status != Status.PLAYING or seen.drafts.exists():
        return False
    so_far = snapshot.read(seen)
    tables = [] if seen.paused_at else stages.due(so_far.event)
    is_over = not tables and formats.is_over(so_far.event)
    with transaction.atomic():
        tournament = access.lock(tournament_id)
        if tournament.version != seen.version:
            return True
        if tables:
            stages.add(tournament, tables, now)
        elif is_over:
            ending.finish(tournament, so_far, now)
        else:
            return False
        access.save(tournament)
    return True


def _next_look(tournament: Tournament, now: datetime) -> datetime | None:
    moment = None
    if tournament.status == Status.OPEN:
        call = None if tournament.check_in_is_called else tournament.check_in_opens_at
        moment = call or tournament.starts_at
    elif tournament.status == Status.PLAYING and not tournament.paused_at:
        moment = pairings.undecided(tournament).aggregate(first=Min("deadline"))["first"]
    return moment and max(moment, now + _SOONEST_LOOK)
