"""Passes all that one player has at a match to another, who is the same person."""

from collections.abc import Sequence
from datetime import datetime

from accounts.models import Player
from games.matches.announce import record_event
from games.matches.models import Event, Match, Seat, Status


def hand_over(match: Match, seats: Sequence[Seat], old: Player, new: Player, now: datetime) -> None:
    """The caller holds the match's lock. A turn that has begun keeps its terms."""
    match.seats.filter(player=old).update(player=new)
    match.events.filter(replier=old).update(replier=new)
    match.offers.filter(declined_by=old).update(declined_by=new)
    match.messages.filter(author=old, party=None).update(author=new)
    Match.objects.filter(pk=match.pk, host=old).update(host=new)
    Match.objects.filter(pk=match.pk, turn_player=old).update(turn_player=new)
    if match.ended_at is None:
        # Neither kind is a move. Pages draw the new name, and a worker looks at the turn again.
        kind = Event.Kind.SEATS if match.status == Status.OPEN else Event.Kind.CLOCK
        record_event(match, [*seats, Seat(player=new)], kind, now)
