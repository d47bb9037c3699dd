"""All that follows a change to a match. Each step is safe to run twice."""

from datetime import datetime

from django.db.models import F, Q

from games.jobs import bot_turns
from games.ladders import settlement
from games.matches import agreements, orders
from games.matches.access import match_named, seats_of
from games.matches.models import Event, Seat
from games.matches.queries import offers_at, standing_offer
from games.notifications import actions as notices
from games.notifications import group_webhooks
from games.rooms import honours
from games.tournaments import director
from liars.lib import sql

_ENDS_A_ROUND = (Event.Kind.CALL, Event.Kind.TIMEOUT, Event.Kind.RESIGNATION)


def drop_overtaken(now: datetime) -> None:
    """What follows a move is about the next turn or an offer, so a later move's event covers it."""
    moves = Q(kind=Event.Kind.BID) | Q(kind=Event.Kind.CALL, match__offers=None)
    overtaken = Event.objects.filter(moves, due_at__lte=now, version__lt=F("match__version"))
    overtaken.update(due_at=None)


def follow(event_id: int, now: datetime) -> None:
    query = "SELECT * FROM matches_event WHERE id = %s AND due_at IS NOT NULL"
    if (event := next(iter(Event.objects.raw(query, [event_id])), None)) is None:
        return
    match = event.match = match_named(event.match_id)
    seats = seats_of(match.pk)
    if event.kind in _ENDS_A_ROUND and offers_at(match.pk):
        if agreements.lapse_with_round(match, event.at):
            notices.reconsider_match(match, now)
        if standing_offer(match.pk, now):
            agreements.settle_if_agreed(match.pk, now)
    if match.waits_for_bot:
        bot_turns.wake_for(match)
    elif not orders.carry_out(match, seats, now):
        notices.schedule_for_turn(match)
    notices.schedule_for(event, seats, now)
    if match.party_id:
        _tell_the_room(event, seats, now)
    is_settled = match.ended_at is None or settlement.settle(match.pk, now)
    if match.refereed and match.ended_at:
        director.notice_end_of(match.pk, now)
    if is_settled:
        event.due_at = None
        sql.update(event, ["due_at"])


def _tell_the_room(event: Event, seats: list[Seat], now: datetime) -> None:
    group_webhooks.note_change(event.match, event.kind, now)
    if event.kind in _ENDS_A_ROUND and event.version == event.match.version:
        honours.settle(event.match, seats)
