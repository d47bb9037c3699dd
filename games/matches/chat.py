"""Table talk."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from accounts.models import Player
from games.matches.announce import hint
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import ChatMessage, Seat, seat_of
from games.matches.queries import lock

MESSAGES_A_MINUTE = 20
MESSAGES_SHOWN = 200


@dataclass(frozen=True)
class Line:
    id: int
    author: str
    text: str
    at: datetime


@transaction.atomic
def say(match_id: str, player: Player, text: str, now: datetime) -> None:
    # The lock commits messages in the order of their ids, so "after this id" misses none.
    match, seats = lock(match_id)
    seat = seat_of(seats, player)
    if seat is None:
        raise Forbidden("Only the players can talk at this table.")
    text = " ".join(text.replace("\0", " ").split())
    if not 0 < len(text) <= ChatMessage.LONGEST:
        raise InvalidInput(f"A message takes 1 to {ChatMessage.LONGEST} characters.")
    recent = match.messages.filter(author=player, at__gt=now - timedelta(minutes=1))
    if settings.RATE_LIMITS and recent.count() >= MESSAGES_A_MINUTE:
        raise TooMany(f"That is over {MESSAGES_A_MINUTE} messages a minute. Wait a little.", 60)
    match.messages.create(author=player, text=text, at=now)
    Seat.objects.filter(pk=seat.pk).update(seen_at=now)
    hint(match_id, "chat")


def lines(match_id: str) -> list[Line]:
    """The latest messages, oldest first."""
    messages = ChatMessage.objects.filter(match=match_id).order_by("-pk")[:MESSAGES_SHOWN]
    newest_first = list(messages.values_list("pk", "author__username", "text", "at"))
    return [Line(*row) for row in reversed(newest_first)]
