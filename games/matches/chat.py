"""The talk of a table, or of a party."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.names import name_column
from accounts.relations import silenced_by
from games.matches import parties
from games.matches.access import check_not_suspended, lock, match_named, seats_of
from games.matches.announce import hint, hint_party, record_event
from games.matches.errors import Forbidden, InvalidInput, TooMany
from games.matches.models import ChatMessage, Event, Party, Partygoer, Seat, seat_of
from games.matches.seen import note_visit
from games.rules.phrasing import one_line

MESSAGES_A_MINUTE = 20
MESSAGES_SHOWN = 200


@dataclass(frozen=True)
class ChatLine:
    id: int
    author: str
    text: str
    at: datetime
    author_id: int


@transaction.atomic
def say(match_id: str, player: Player, text: str, now: datetime) -> None:
    """At a party's table, any of the party may talk, and all of it hears."""
    match = match_named(match_id)
    if match.party_id:
        _enter_party(match.party_id, player)
        seats, earlier = seats_of(match_id), ChatMessage.objects.filter(party=match.party_id)
    else:
        # The lock commits messages in the order of their ids, so "after this id" misses none.
        match, seats = lock(match_id)
        earlier = match.messages.all()
        if seat_of(seats, player) is None:
            raise Forbidden(_("Only the players can talk at this table."))
    text = _checked(text, player, earlier, now)
    match.messages.create(party_id=match.party_id, author=player, text=text, at=now)
    note_visit(match_id, player, now)
    if mentioned(text, seats):
        seat = seat_of(seats, player)
        record_event(match, seats, Event.Kind.MENTION, now, seat.number if seat else None)
    elif not match.party_id:
        hint(match_id, "chat")


@transaction.atomic
def say_to_party(party_id: int, player: Player, text: str, now: datetime) -> None:
    """From the party's own page."""
    _enter_party(party_id, player)
    text = _checked(text, player, ChatMessage.objects.filter(party=party_id), now)
    ChatMessage.objects.create(party_id=party_id, author=player, text=text, at=now)


def _enter_party(party_id: int, player: Player) -> None:
    """A party's talk spans its matches, so it is the party's lock that keeps it in order."""
    Party.objects.select_for_update(no_key=True).filter(pk=party_id).first()
    if not parties.includes(party_id, player):
        raise Forbidden(_("Only the people in this room can talk here."))
    hint_party(party_id, "chat")


def _checked(text: str, player: Player, earlier: QuerySet[ChatMessage], now: datetime) -> str:
    check_not_suspended(player, now)
    text = one_line(text)
    if not 0 < len(text) <= ChatMessage.LONGEST:
        why = ngettext(
            "A message takes 1 to %(count)d character.",
            "A message takes 1 to %(count)d characters.",
            ChatMessage.LONGEST,
        )
        raise InvalidInput(why % {"count": ChatMessage.LONGEST})
    recent = earlier.filter(author=player, at__gt=now - timedelta(minutes=1))
    if settings.RATE_LIMITS and recent.count() >= MESSAGES_A_MINUTE:
        why = ngettext(
            "That is over %(count)d message a minute. Wait a little.",
            "That is over %(count)d messages a minute. Wait a little.",
            MESSAGES_A_MINUTE,
        )
        raise TooMany(why % {"count": MESSAGES_A_MINUTE}, 60)
    return text


def mentioned(text: str, seats: Sequence[Seat]) -> list[Player]:
    """The longest name wins, so "@Mary Ann" is not Mary. A dot or dash may be punctuation."""
    players = {seat.player: _plain(seat.player.name) for seat in seats if seat.player}
    names = "|".join(map(re.escape, sorted(players.values(), key=len, reverse=True)))
    found = re.findall(rf"(?<!\w)@({names})(?![.-]*\w)", _plain(text))
    return [player for player, name in players.items() if name in found]


def _plain(text: str) -> str:
    """Without case or accents. Chinese and Japanese have no spaces, so each character is a word."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    letters = unicodedata.normalize("NFC", bare).replace("’", "'")
    spaced = (f"{each} " if unicodedata.east_asian_width(each) == "W" else each for each in letters)
    return " ".join("".join(spaced).split())


def _at_table(match_id: str, viewer: Player | None) -> Q:
    """A party's talk is for its people alone, whoever else may see the table."""
    theirs = Partygoer.objects.filter(player=viewer, party__matches=match_id)
    return Q(match=match_id, party=None) | Q(party__in=theirs.values("party"))


def _in_party(party_id: int, viewer: Player) -> Q:
    return Q(party__in=Partygoer.objects.filter(player=viewer, party=party_id).values("party"))


def _latest(which: Q, without_muted_by: Player | None) -> list[ChatLine]:
    messages = ChatMessage.objects.filter(which, removed=False)
    heard = messages.exclude(author__in=silenced_by(without_muted_by)).order_by("-pk")
    rows = heard.values_list("pk", name_column("author"), "text", "at", "author")
    return [ChatLine(*row) for row in reversed(list(rows[:MESSAGES_SHOWN]))]


def lines(match_id: str, viewer: Player | None) -> list[ChatLine]:
    """The latest messages that the viewer has not muted, oldest first."""
    return _latest(_at_table(match_id, viewer), viewer)


def party_lines(party_id: int, viewer: Player) -> list[ChatLine]:
    return _latest(_in_party(party_id, viewer), viewer)


def line(
    match_id: str, viewer: Player | None, message_id: int, even_muted: bool = False
) -> ChatLine | None:
    which = _at_table(match_id, viewer) & Q(pk=message_id)
    return next(iter(_latest(which, None if even_muted else viewer)), None)


def party_line(party_id: int, viewer: Player, message_id: int) -> ChatLine | None:
    """Even if its author is muted, so that it can be reported."""
    return next(iter(_latest(_in_party(party_id, viewer) & Q(pk=message_id), None)), None)
