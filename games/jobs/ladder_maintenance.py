"""All that a ladder needs done from time to time. Each step is safe to run twice."""

from datetime import datetime, timedelta

from django.db import transaction

from games.ladders import access, listing, replay, seeks, settlement
from games.ladders.models import Ladder
from games.lobby.drawing import draw_tables
from games.matches import heartbeat

BETWEEN_DRAWS = timedelta(minutes=1)
BETWEEN_LOOKS = timedelta(hours=1)


def tend(ladder_id: int, now: datetime) -> None:
    claimed_until = Ladder.objects.get(pk=ladder_id).due_at
    replay.bring_up_to_date(ladder_id, now)
    settlement.catch_up(ladder_id, now)
    # Nobody is given a match that they cannot reach.
    started = draw_tables(ladder_id, now) if heartbeat.up_until(now) else 0
    listing.refresh_all(Ladder.objects.get(pk=ladder_id), now)
    with transaction.atomic():
        ladder = access.lock(ladder_id)
        # If it has changed, somebody has asked for another look meanwhile.
        if ladder.due_at == claimed_until:
            ladder.due_at = _next_look(ladder, started > 0, now)
            ladder.save(update_fields=["due_at"])


def _next_look(ladder: Ladder, may_draw_more: bool, now: datetime) -> datetime:
    soonest = now + timedelta(seconds=1)
    if may_draw_more or ladder.awaits_replay:
        return soonest
    usual = now + (BETWEEN_DRAWS if seeks.live(ladder).exists() else BETWEEN_LOOKS)
    # In a rehearsal, a season stays overdue.
    return max(soonest, min(usual, ladder.season_ends_at or usual))
