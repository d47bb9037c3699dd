"""The web process's proof that the site can take a move."""

import threading
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import pairwise

from django.db import transaction

from games.engine.clocks import SHORTEST_CLOCK, Reason
from games.matches.models import ClockCredit, Heartbeat

BEAT_SECONDS = 1
LONGEST_GAP = timedelta(seconds=5)
# By which another machine's clock may be ahead of this one's.
MOST_SKEW = timedelta(minutes=1)
# A whole beat was missed. A restart takes little longer, and a deadline may fall within it.
_SHORTEST_OUTAGE = timedelta(seconds=2 * BEAT_SECONDS)
# However hard the site works, a queue this long would cost the fastest clock a whole turn.
_LONGEST_WHILE_BUSY = timedelta(seconds=SHORTEST_CLOCK)

# Set while this process's beats find a rehearsal, so that a page can say so without a query.
rehearsal_seen = threading.Event()


@transaction.atomic
def renew(
    clock: Callable[[], datetime],
    queued_at: datetime | None = None,
    served_at: Iterable[datetime] = (),
) -> None:
    """Also records the gap since the last beat, if it was an outage. The lock makes that once.

    A beat waits in line with requests. `served_at` is when those were seen to get through.
    """
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": clock()})
    # Read only now, since a move would have waited for the database just as long.
    now = clock()
    # A move that came later may still be in the line, and must not be timed out.
    proven_until = min(now, queued_at or now)
    if _was_outage(beat.at, now, served_at):
        proven_until = now
        # A rehearsal is one outage that grows with each beat, so its pages' clocks stand still.
        so_far = ClockCredit.objects.filter(player=None, match=None, ends_at__gt=beat.at)
        so_far.update_or_create(reason=Reason.OUTAGE, starts_at=beat.at, defaults={"ends_at": now})
    if beat.is_rehearsal:
        rehearsal_seen.set()
    else:
        rehearsal_seen.clear()
        beat.at = max(beat.at, proven_until)
        beat.save()


def _was_outage(start: datetime, end: datetime, served_at: Iterable[datetime]) -> bool:
    if end - start <= _SHORTEST_OUTAGE:
        return False
    # A copy, since another thread adds to it.
    moments = sorted(each for each in list(served_at) if start < each < end)
    longest_stall = max(later - earlier for earlier, later in pairwise([start, *moments, end]))
    return longest_stall > _SHORTEST_OUTAGE or end - start > _LONGEST_WHILE_BUSY


def up_until(now: datetime) -> datetime | None:
    """The moment up to which every outage is on record. None while the clocks are stopped."""
    for beat in Heartbeat.objects.all():
        # One from the future was written before the system clock stepped back, and proves nothing.
        if not beat.is_rehearsal and -MOST_SKEW <= now - beat.at <= LONGEST_GAP:
            return min(beat.at, now)
    return None


def is_rehearsal() -> bool:
    """Whether this is a restored copy that its operator has not called the real site."""
    return Heartbeat.objects.filter(is_rehearsal=True).exists()


def end_rehearsal() -> bool:
    """Whether there was one."""
    return Heartbeat.objects.filter(is_rehearsal=True).update(is_rehearsal=False) > 0
