"""All that follows a change to a match. Each step is safe to run twice."""

from datetime import datetime

from games import bots
from games.ladders import settlement
from games.matches import agreements, orders
from games.matches.models import Event
from games.matches.queries import standing_offer
from games.notifications import actions as notices
from games.tournaments import director

_MAY_PUT_OUT = (Event.Kind.CALL, Event.Kind.TIMEOUT, Event.Kind.RESIGNATION)


def follow(event_id: int, now: datetime) -> None:
    event = Event.objects.select_related("match").filter(pk=event_id, due_at__isnull=False).first()
    if event is None:
        return
    match = event.match
    if event.kind in _MAY_PUT_OUT and standing_offer(match.pk, now):
        agreements.settle_if_agreed(match.pk, now)
    if match.waits_for_bot:
        bots.wake_for(match)
    else:
        orders.carry_out(match, now)
    notices.schedule_for(event, now)
    is_settled = match.ended_at is None or settlement.settle(match.pk, now)
    if match.refereed and match.ended_at:
        director.notice_end_of(match.pk, now)
    if is_settled:
        Event.objects.filter(pk=event_id).update(due_at=None)
