"""The web process's proof that the site can take a move."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction

from games.engine.clocks import Reason
from games.matches.models import ClockCredit, Heartbeat

BEAT_SECONDS = 1
LONGEST_GAP = timedelta(seconds=5)
# By which another machine's clock may be ahead of this one's.
MOST_SKEW = timedelta(minutes=1)
# A whole beat was missed. A restart takes little longer, and a deadline may fall within it.
_SHORTEST_OUTAGE = timedelta(seconds=2 * BEAT_SECONDS)

# Set while this process's beats find a rehearsal, so that a page can say so without a query.
rehearsal_seen = threading.Event()


@transaction.atomic
def renew(clock: Callable[[], datetime]) -> None:
    """Also records the gap since the last beat, if it was long. The lock makes that once."""
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": clock()})
    # Read only now, since a move would have waited for the database just as long.
    now = clock()
    if now - beat.at > _SHORTEST_OUTAGE:
        # A rehearsal is one outage that grows with each beat, so its pages' clocks stand still.
        so_far = ClockCredit.objects.filter(player=None, match=None, ends_at__gt=beat.at)
        so_far.update_or_create(reason=Reason.OUTAGE, starts_at=beat.at, defaults={"ends_at": now})
    if beat.is_rehearsal:
        rehearsal_seen.set()
    else:
        rehearsal_seen.clear()
        beat.at = max(beat.at, now)
        beat.save()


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
