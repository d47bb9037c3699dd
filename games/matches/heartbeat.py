"""The web process's proof that the site can take a move."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from database.statements import built_once
from games.clocks import Reason
from games.matches.models import ClockCredit, Heartbeat

BEAT_SECONDS = 1
LONGEST_GAP = timedelta(seconds=5)
# A whole beat was missed. A restart takes little longer, and a deadline may fall within it.
_SHORTEST_OUTAGE = timedelta(seconds=2 * BEAT_SECONDS)
# By which another machine's clock may be ahead of this one's.
_MOST_SKEW = timedelta(minutes=1)


@transaction.atomic
def renew(clock: Callable[[], datetime]) -> None:
    """Also records the gap since the last beat, if it was long. The lock makes that once."""
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": clock()})
    # Read only now, since a move would have waited for the database just as long.
    now = clock()
    if now - beat.at > _SHORTEST_OUTAGE:
        ClockCredit.objects.create(reason=Reason.OUTAGE, starts_at=beat.at, ends_at=now)
    if beat.at - now > _MOST_SKEW:
        # The system clock had jumped ahead and is right again, so that was no outage.
        ClockCredit.objects.filter(reason=Reason.OUTAGE, ends_at__gt=now).delete()
        beat.at = now
    beat.at = max(beat.at, now)
    beat.save()


def up_until(now: datetime) -> datetime | None:
    """The moment up to which every outage is on record. None while the heartbeat is stale."""
    return next((min(beat.at, now) for beat in _beats() if now - beat.at <= LONGEST_GAP), None)


@built_once
def _beats() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.all()
