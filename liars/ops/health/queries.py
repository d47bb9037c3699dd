"""How far behind the site is. Each figure reads a bounded number of rows, through an index."""

import math
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Max, Min, Q, QuerySet

from accounts.models import Player
from games.matches.models import Bid, Event, Match, Round, Status
from games.notifications.models import Channel, Fate, Message, Notice
from liars.ops.health import pulse
from liars.ops.models import Pulse

MOST_ROWS = 10_000
NEVER = math.inf
GONE_SECONDS = 4 * pulse.EVERY_SECONDS
# Longer than the sweep's lease, so that a match which it has claimed is still seen.
_LOOK_AHEAD = timedelta(minutes=1)
_LARGE_COUNT_SECONDS = 600


class Sign(NamedTuple):
    """What one process last said of beat, or of one queue."""

    part: str
    process: str
    heard_ago: float
    silence: float

    @property
    def is_running(self) -> bool:
        return self.heard_ago <= GONE_SECONDS

    @property
    def idle(self) -> float:
        return self.heard_ago + self.silence


class Backlog(NamedTuple):
    size: int
    age: float
    retrying: int = 0


def signs(now: datetime) -> list[Sign]:
    return [
        Sign(part, row.process, age(now, row.at), NEVER if silence is None else silence)
        for row in Pulse.objects.order_by("process")
        for part, silence in row.silences.items()
    ]


def age(now: datetime, *moments: datetime | None) -> float:
    """Seconds since the earliest. 0 if none has passed."""
    return (now - min([now, *filter(None, moments)])).total_seconds()


def sweep_lag(now: datetime) -> float:
    """A lease moves `due_at` on, so a match that keeps failing shows only by its deadline."""
    near = _first_due(Match.objects.filter(due_at__lte=now + _LOOK_AHEAD))
    return age(now, *near.aggregate(Min("due_at"), Min("deadline")).values())


def unhandled_events(now: datetime) -> Backlog:
    found = _first_due(Event.objects.all()).aggregate(size=Count("pk"), oldest=Min("at"))
    return Backlog(found["size"], age(now, found["oldest"]))


def due_notices(now: datetime) -> Backlog:
    due = _first_due(Notice.objects.filter(due_at__lte=now))
    found = due.aggregate(size=Count("pk"), oldest=Min("due_at"))
    return Backlog(found["size"], age(now, found["oldest"]))


def unsent_messages(now: datetime) -> dict[Channel, Backlog]:
    """One that is held for a player's quiet hours is not late. One that has failed is."""
    waiting = _first_due(Message.objects.all())
    rows = list(waiting.values_list("channel", "attempts", "created_at", "due_at"))
    backlogs = {}
    for channel in Channel:
        tried = [made for on, attempts, made, _ in rows if on == channel and attempts]
        untried = [due for on, attempts, _, due in rows if on == channel and not attempts]
        size = len(tried) + len(untried)
        backlogs[channel] = Backlog(size, age(now, *tried, *untried), len(tried))
    return backlogs


def failed_messages() -> dict[Channel, int]:
    """Among the newest, since no index finds them."""
    newest = Message.objects.order_by("-pk")[:MOST_ROWS]
    counts = newest.aggregate(
        **{each.value: Count("pk", filter=Q(channel=each, fate=Fate.FAILED)) for each in Channel}
    )
    return {Channel(name): count for name, count in counts.items()}


def running_matches() -> int:
    running = Match.objects.filter(status=Status.PLAYING)
    in_index_order = running.order_by("private", "-created_at").values("status")
    return _count(in_index_order, "running-matches")


def players() -> dict[str, int]:
    active = Player.objects.filter(is_active=True)
    kinds = {"account": active.filter(guest_name=""), "guest": active.exclude(guest_name="")}
    return {kind: _count(rows, f"players-{kind}") for kind, rows in kinds.items()}


def _count(rows: QuerySet[Any, Any], cache_key: str) -> int:
    if (count := rows[:MOST_ROWS].count()) < MOST_ROWS:
        return count
    return cache.get_or_set(cache_key, rows.count, _LARGE_COUNT_SECONDS) or count


def moves_ever() -> int:
    """From the highest ids. The move that ends a round is counted as the round is dealt."""
    return sum(each.objects.aggregate(last=Max("pk"))["last"] or 0 for each in (Bid, Round))


def _first_due(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.filter(due_at__isnull=False).order_by("due_at")[:MOST_ROWS]
