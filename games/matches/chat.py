"""Table talk."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.names import name_column
from accounts.relations import silenced_by
from games.matches.access import check_not_suspended, lock
from games.matches.announce import hint, record_event
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import ChatMessage, Event, Seat, seat_of
from games.rules.phrasing import one_line

MESSAGES_A_MINUTE = 20
MESSAGES_SHOWN = 200


@dataclass(frozen=True)
class ChatLine:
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
        raise Forbidden(_("Only the players can talk at this table."))
    check_not_suspended(player, now)
    text = one_line(text)
    if not 0 < len(text) <= ChatMessage.LONGEST:
        why = ngettext(
            "A message takes 1 to %(count)d character.",
            "A message takes 1 to %(count)d characters.",
            ChatMessage.LONGEST,
        )
        raise InvalidInput(why % {"count": ChatMessage.LONGEST})
    recent = match.messages.filter(author=player, at__gt=now - timedelta(minutes=1))
    if settings.RATE_LIMITS and recent.count() >= MESSAGES_A_MINUTE:
        why = ngettext(
            "That is over %(count)d message a minute. Wait a little.",
            "That is over %(count)d messages a minute. Wait a little.",
            MESSAGES_A_MINUTE,
        )
        raise TooMany(why % {"count": MESSAGES_A_MINUTE}, 60)
    match.messages.create(author=player, text=text, at=now)
    Seat.objects.filter(pk=seat.pk).update(seen_at=now)
    if mentioned(text, seats):
        record_event(match, seats, Event.Kind.MENTION, now, seat.number)
    else:
        hint(match_id, "chat")


def mentioned(text: str, seats: Sequence[Seat]) -> list[Player]:
    """The players whom the text names as @name. A dot or dash after one may be punctuation."""
    words = re.findall(r"(?<!\w)@([\w.-]+)", text.lower())
    names = {*words, *(word.rstrip(".-") for word in words)}
    return [seat.player for seat in seats if seat.player and seat.player.username.lower() in names]


def _seen_by(viewer: Player | None, match_id: str) -> QuerySet[ChatMessage]:
    messages = ChatMessage.objects.filter(match=match_id, removed=False)
    return messages.exclude(author__in=silenced_by(viewer)).order_by("-pk")


def _as_lines(newest_first: QuerySet[ChatMessage]) -> list[ChatLine]:
    rows = newest_first.values_list("pk", name_column("author"), "text", "at")
    return [ChatLine(*row) for row in reversed(list(rows))]


def lines(match_id: str, viewer: Player | None) -> list[ChatLine]:
    """The latest messages that the viewer has not muted, oldest first."""
    return _as_lines(_seen_by(viewer, match_id)[:MESSAGES_SHOWN])


def line(match_id: str, viewer: Player | None, message_id: int) -> ChatLine | None:
    """With no viewer, nobody's mute or block hides it."""
    return next(iter(_as_lines(_seen_by(viewer, match_id).filter(pk=message_id))), None)
