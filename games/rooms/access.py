"""Finds a room, locks it, and says who may do what in it."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Player
from games.limits import keys
from games.limits.rates import ROOM_GUESSES
from games.matches.errors import Forbidden
from games.rooms import codes, queries
from games.rooms.errors import NoSuchRoom, Removed
from games.rooms.models import Member, Room


def find(typed: str, viewer: Player | None, address: str, now: datetime) -> Room:
    """The one way from a code to a room. A member may have come by one of its former codes.

    A guess is paid for before it is looked up, so past the limit a right one tells nothing.
    A members-only club's room keeps the guests that it has, and to other outsiders does not exist.
    """
    code = codes.read(typed)
    own = Member.objects.filter(player=viewer).exclude(status=Member.Status.LEFT)
    for member in own.select_related("room") if viewer else ():
        room = member.room
        if code == room.code or code in room.former_codes:
            if member.status == Member.Status.REMOVED:
                raise Removed
            return room
    guesser = keys.of_address(address)
    ROOM_GUESSES.spend(guesser, now)
    if (found := Room.objects.filter(clubs.visible_to(viewer), code=code).first()) is None:
        raise NoSuchRoom
    ROOM_GUESSES.give_back(guesser, now)
    return found


def lock(room_id: int) -> Room:
    """Every write to a room starts here. It comes before the lock of a player or a match."""
    if room := Room.objects.select_for_update(no_key=True).filter(pk=room_id).first():
        return room
    raise NoSuchRoom


def lock_as_host(room_id: int, player: Player) -> Room:
    room = lock(room_id)
    if room.host_id != player.pk:
        raise Forbidden(_("Only the host can do that."))
    return room


def lock_as_dealer(room_id: int, player: Player, now: datetime) -> Room:
    room = lock(room_id)
    own_member(room, player)
    if not queries.may_deal(queries.members(room, now), player):
        raise Forbidden(_("Only the host can do that while they are here."))
    return room


def own_member(room: Room, player: Player) -> Member:
    if member := queries.member_of(room, player):
        return member
    raise Forbidden(_("You are not in this room."))


def member_numbered(room: Room, member_id: int, *statuses: Member.Status) -> Member:
    members = room.members.filter(status__in=statuses or [Member.Status.IN])
    if member := members.filter(pk=member_id).select_related("player").first():
        return member
    raise Forbidden(_("That player is not in this room."))
