"""All that follows a change to a match. Each step is safe to run twice."""

from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime

from django.db.models import F, Q

from games.jobs import bot_turns
from games.ladders import settlement
from games.matches import agreements, orders
from games.matches.models import Event, Offer, Seat, Status
from games.matches.queries import standing_offer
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
    follow_together([event_id], lambda: now)


def follow_together(keys: Collection[int], clock: Callable[[], datetime]) -> None:
    """Does what these events call for, and marks them as followed.

    Every move leaves one, so what they all need is read and written once. A match may change
    meanwhile, but each change has its own event.
    """
    unfollowed = Event.objects.filter(pk__in=keys, due_at__isnull=False).order_by("pk")
    events = list(unfollowed.select_related("match"))
    matches = {event.match_id for event in events}
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("player"):
        seats[seat.match_id].append(seat)
    offers = Offer.objects.filter(match__in=matches, match__status=Status.PLAYING)
    with_offers = set(offers.values_list("match", flat=True))

    # First whatever plays on by itself. The turns that are left wait for a person.
    waiting = []
    for event in events:
        match, now = event.match, clock()
        if match.pk in with_offers and event.kind in _ENDS_A_ROUND:
            _reconsider_offers(event, now)
        if match.waits_for_bot:
            bot_turns.wake_for(match)
        elif not orders.carry_out(match, seats[match.pk], now):
            waiting.append(match)
    notices.schedule_for_turns(waiting)

    # Then the news of each event, and its results.
    followed = []
    for event in events:
        match, now = event.match, clock()
        offer = standing_offer(match.pk, now) if match.pk in with_offers else None
        notices.schedule_for(event, seats[match.pk], offer, now)
        if _pass_on(event, seats[match.pk], now):
            followed.append(event.pk)
    Event.objects.filter(pk__in=followed).update(due_at=None)


def _reconsider_offers(event: Event, now: datetime) -> None:
    if agreements.lapse_with_round(event.match, event.at):
        notices.reconsider_match(event.match, now)
    if standing_offer(event.match_id, now):
        agreements.settle_if_agreed(event.match_id, now)


def _pass_on(event: Event, seats: list[Seat], now: datetime) -> bool:
    """To its room, ladder and tournament. False if its rating has to wait for another try."""
    match = event.match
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
