"""A guest turns out to have an account, which takes what it safely can of theirs.

Each step is a transaction of its own and is safe to run twice. The guest is deleted last, so that
after a crash they are still there to try again.
"""

import contextlib
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from enum import Enum, auto

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import relations
from accounts.models import Player, Relation
from games import player_actions
from games.clubs import membership
from games.matches.access import lock, lock_player
from games.matches.errors import Forbidden
from games.matches.handover import hand_over
from games.matches.models import ChatMessage, Match, Seat
from games.moderation.models import Report
from games.notifications.models import Notice
from games.rooms import merging
from games.rooms.models import Room
from games.rooms.queries import memberships_of


class _Obstacle(Enum):
    # The account would be shown two players' hands.
    BOTH_SAT = auto()
    BLOCK = auto()


def objection(guest: Player, account: Player, now: datetime) -> str | None:
    """Why nothing at all can be taken along."""
    if account.is_bot:
        return _("A bot account cannot take over a person’s play.")
    if account.is_suspended(now):
        return _("This account is suspended, so it cannot take over a guest’s play.")
    if guest.is_suspended(now):
        return _("That guest is suspended, so their play cannot be brought along.")
    return None


def what_stays(guest: Player, account: Player) -> list[str]:
    """What `take_along` would leave, in words."""
    rooms = _rooms_that_stay(guest, account)
    blocked = _blocked_only_for(account, guest)
    matches = _matches_of(guest, rooms).prefetch_related("seats")
    found = (_obstacle(match, match.seats.all(), guest, account, blocked) for match in matches)
    return _in_words(rooms, Counter(found))


def take_along(guest: Player, account: Player, now: datetime) -> list[str]:
    """Returns what stayed behind, in words. The guest resigns from that, and is deleted."""
    if why := objection(guest, account, now):
        raise Forbidden(why)
    return merge(guest, account, now)


def merge(guest: Player, account: Player, now: datetime) -> list[str]:
    """Makes no objection, so that a restore can do again what was allowed at the time."""
    _copy_relations(guest, account)
    rooms = {}
    for member in memberships_of(guest):
        try:
            merging.merge_membership(member.room_id, guest, account, now)
        except Forbidden as refusal:
            rooms[member.room] = str(refusal)
    match_ids = list(_matches_of(guest, rooms).values_list("pk", flat=True))
    obstacles = Counter(_take_match(match_id, guest, account, now) for match_id in match_ids)
    said = ChatMessage.objects.filter(author=guest, party__isnull=False)
    said.exclude(party__room__in=list(rooms)).update(author=account)
    Report.objects.filter(accused=guest).exclude(reporter=account).update(accused=account)
    Report.objects.filter(reporter=guest).exclude(accused=account).update(reporter=account)
    membership.pass_invitations_on(guest, account)
    guest.devices.update(player=account)
    player_actions.delete_account(guest, now)
    Player.objects.filter(pk=guest.pk).update(taken_along_by=account.pk)
    return _in_words(rooms, obstacles)


def _copy_relations(guest: Player, account: Player) -> None:
    """First, so that nobody who blocked the guest meets the account in their place.

    A block that is carried over takes nobody out of a room or a seat that they already have.
    """
    theirs = Relation.objects.filter(Q(player=guest) | Q(other=guest))
    for relation in theirs.select_related("player", "other"):
        one, other = (account if p == guest else p for p in (relation.player, relation.other))
        # It was between these two, or a list is full.
        with contextlib.suppress(relations.RelationRefused):
            relations.add(one, Relation.Kind(relation.kind), other)


@transaction.atomic
def _take_match(match_id: str, guest: Player, account: Player, now: datetime) -> _Obstacle | None:
    match, seats = lock(match_id)
    blocked = _blocked_only_for(lock_player(account), guest)
    if obstacle := _obstacle(match, seats, guest, account, blocked):
        return obstacle
    hand_over(match, seats, guest, account, now)
    notices = Notice.objects.filter(match=match)
    # The account may have been challenged here and declined, and each notice is stored only once.
    told = notices.filter(player=guest).values("occasion")
    notices.filter(player=account, occasion__in=told).delete()
    notices.filter(player=guest).update(player=account)
    notices.filter(sender=guest).update(sender=account)
    return None


def _obstacle(
    match: Match, seats: Iterable[Seat], guest: Player, account: Player, blocked: set[int]
) -> _Obstacle | None:
    seated = {seat.player_id for seat in seats}
    if guest.pk not in seated:
        return None
    if account.pk in seated:
        return _Obstacle.BOTH_SAT
    return _Obstacle.BLOCK if match.ended_at is None and seated & blocked else None


def _blocked_only_for(account: Player, guest: Player) -> set[int]:
    """A match goes on after a block, so the guest's own blocks keep no seat from them."""
    return relations.kept_apart_from(account) - relations.kept_apart_from(guest)


def _rooms_that_stay(guest: Player, account: Player) -> dict[Room, str]:
    rooms = (member.room for member in memberships_of(guest))
    return {room: why for room in rooms if (why := merging.why_not_merge(room, guest, account))}


def _matches_of(guest: Player, but_not_in: Collection[Room]) -> QuerySet[Match]:
    """The host of a room's table need not sit at it."""
    theirs = Q(pk__in=guest.seats.values("match")) | Q(host=guest)
    return Match.objects.filter(theirs).exclude(party__room__in=list(but_not_in))


def _in_words(rooms: dict[Room, str], obstacles: Counter[_Obstacle | None]) -> list[str]:
    words = _("The room %(code)s stays behind, with its matches. %(why)s")
    lines = [words % {"code": room.code, "why": why} for room, why in rooms.items()]
    if count := obstacles[_Obstacle.BOTH_SAT]:
        words = ngettext(
            "%(count)d match stays behind, because this account also has a seat in it.",
            "%(count)d matches stay behind, because this account also has a seat in them.",
            count,
        )
        lines.append(words % {"count": count})
    if count := obstacles[_Obstacle.BLOCK]:
        words = ngettext(
            "%(count)d match stays behind, because of a block between you and a player.",
            "%(count)d matches stay behind, because of a block between you and a player.",
            count,
        )
        lines.append(words % {"count": count})
    return lines
