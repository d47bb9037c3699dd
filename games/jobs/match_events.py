"""All that follows a change to a match. Each step is safe to run twice."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import F, Prefetch, Q, QuerySet

from games.jobs import bot_turns
from games.ladders import settlement
from games.matches import agreements, orders
from games.matches.models import Event, Seat
from games.matches.queries import offers_at, standing_offer
from games.notifications import actions as notices
from games.notifications import group_webhooks
from games.rooms import honours
from games.tournaments import director

_ENDS_A_ROUND = (Event.Kind.CALL, Event.Kind.TIMEOUT, Event.Kind.RESIGNATION)


def drop_overtaken(now: datetime) -> None:
    """What follows a move is about the next turn or an offer, so a later move's event covers it."""
    moves = Q(kind=Event.Kind.BID) | Q(kind=Event.Kind.CALL, match__offers=None)
    overtaken = Event.objects.filter(moves, due_at__lte=now, version__lt=F("match__version"))
    overtaken.update(due_at=None)


def follow(event_id: int, now: datetime) -> None:
    mark_followed([event for event in unfollowed([event_id]) if act_on(event, now)])


def unfollowed(keys: Collection[int]) -> QuerySet[Event]:
    """With their matches and seats. Those may change meanwhile, but each change has its event."""
    seats = Prefetch("match__seats", Seat.objects.select_related("player"))
    events = Event.objects.filter(pk__in=keys, due_at__isnull=False).order_by("pk")
    return events.select_related("match").prefetch_related(seats)


def mark_followed(events: Iterable[Event]) -> None:
    Event.objects.filter(pk__in=[event.pk for event in events]).update(due_at=None)


def act_on(event: Event, now: datetime) -> bool:
    """False if its rating has to wait, so that it must be followed again."""
    match, seats = event.match, list(event.match.seats.all())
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
    return is_settled


def _tell_the_room(event: Event, seats: list[Seat], now: datetime) -> None:
    group_webhooks.note_change(event.match, event.kind, now)
    if event.kind in _ENDS_A_ROUND and event.version == event.match.version:
        honours.settle(event.match, seats)
