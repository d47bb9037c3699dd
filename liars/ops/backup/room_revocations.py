"""Keeps a restore from reopening a room: its old code, its lock, and who has gone."""

from datetime import datetime
from typing import NamedTuple

from games.matches.models import Party
from games.rooms import actions
from games.rooms.models import Member, Room

_CARRIED = ("code", "former_codes", "is_locked")


class LiveRooms(NamedTuple):
    rooms: dict[int, Room]
    statuses: dict[tuple[int, int], str]


def read() -> LiveRooms:
    members = Member.objects.values_list("room", "player", "status")
    return LiveRooms(Room.objects.in_bulk(), {(room, who): status for room, who, status in members})


def carry(live: LiveRooms, now: datetime) -> int:
    """How many rooms it changed."""
    count = 0
    for room in Room.objects.select_related("party"):
        new = live.rooms.get(room.pk)
        if new and new.created_at == room.created_at:
            count += any([_carry_door(room, new), _show_out(room, live, now)])
    return count


def _carry_door(room: Room, new: Room) -> bool:
    if all(getattr(room, name) == getattr(new, name) for name in _CARRIED):
        return False
    Room.objects.filter(pk=room.pk).update(**{name: getattr(new, name) for name in _CARRIED})
    Party.objects.filter(pk=room.party_id).update(address=new.path)
    return True


def _show_out(room: Room, live: LiveRooms, now: datetime) -> bool:
    has_changed = False
    for member in room.members.select_related("player"):
        status = Member.Status(live.statuses.get((room.pk, member.player_id), Member.Status.LEFT))
        if status not in (member.status, Member.Status.IN):
            actions.show_out(room, member, status, now)
            has_changed = True
    return has_changed
