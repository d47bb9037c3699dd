"""All that follows a change to a match. Each step is safe to run twice."""

from datetime import datetime

from games.jobs import bot_turns
from games.ladders import settlement
from games.matches import agreements, orders
from games.matches.access import seats_of
from games.matches.models import Event
from games.matches.queries import standing_offer
from games.notifications import actions as notices
from games.tournaments import director

_ENDS_A_ROUND = (Event.Kind.CALL, Event.Kind.TIMEOUT, Event.Kind.RESIGNATION)


def follow(event_id: int, now: datetime) -> None:
    unhandled = Event.objects.filter(pk=event_id, due_at__isnull=False)
    if (event := unhandled.select_related("match").first()) is None:
        return
    match, seats = event.match, seats_of(event.match_id)
    if event.kind in _ENDS_A_ROUND:
        if agreements.lapse_with_round(match, event.at):
            notices.reconsider_match(match, now)
        if standing_offer(match.pk, now):
            agreements.settle_if_agreed(match.pk, now)
    if match.waits_for_bot:
        bot_turns.wake_for(match)
    elif not orders.carry_out(match, seats, now):
        notices.schedule_for_turn(match)
    notices.schedule_for(event, seats, now)
    is_settled = match.ended_at is None or settlement.settle(match.pk, now)
    if match.refereed and match.ended_at:
        director.notice_end_of(match.pk, now)
    if is_settled:
        unhandled.update(due_at=None)
