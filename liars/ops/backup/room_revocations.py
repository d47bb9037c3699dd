"""Keeps a restore from reopening a room: its old code, its lock, who has gone, and whose score."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from accounts.models import Player
from games.matches import parties
from games.matches.models import Party
from games.rooms import actions
from games.rooms.models import Member, Room

IN, LEFT, REMOVED = Member.Status
_CARRIED = ("code", "former_codes", "is_locked")


class LiveRooms(NamedTuple):
    rooms: dict[int, Room]
    statuses: dict[tuple[int, int], str]
    # For each match, the player towards whose score each seat counts.
    scorers: dict[str, dict[int, int]]


def read() -> LiveRooms:
    members = Member.objects.values_list("room", "player", "status")
    statuses = {(room, who): status for room, who, status in members}
    return LiveRooms(Room.objects.in_bulk(), statuses, _scorers())


def _scorers() -> dict[str, dict[int, int]]:
    found: dict[str, dict[int, int]] = {}
    rows = Member.seats.through.objects.values_list("seat__match", "seat", "member__player")
    for match, seat, player in rows:
        found.setdefault(match, {})[seat] = player
    return found


def scorers_of_restored_matches(live: LiveRooms) -> set[int]:
    """A score may have been given back to somebody who came after the backup."""
    return {player for match in _scorers() for player in live.scorers.get(match, {}).values()}


def carry(live: LiveRooms, taken_along: dict[int, int], now: datetime) -> int:
    """How many rooms it changed. `taken_along` has the accounts that some guests are to become."""
    count, removed = 0, defaultdict(list)
    for (key, player), status in live.statuses.items():
        if status == REMOVED:
            removed[key].append(player)
    for room in Room.objects.select_related("party"):
        new = live.rooms.get(room.pk)
        if new and new.created_at == room.created_at:
            changes = [
                _carry_door(room, new),
                _keep_out(room, removed[room.pk], now),
                _pass_scores_on(room, live, taken_along),
                _show_out(room, live, taken_along, now),
            ]
            count += any(changes)
    return count


def _carry_door(room: Room, new: Room) -> bool:
    if all(getattr(room, name) == getattr(new, name) for name in _CARRIED):
        return False
    Room.objects.filter(pk=room.pk).update(**{name: getattr(new, name) for name in _CARRIED})
    Party.objects.filter(pk=room.party_id).update(address=new.path)
    return True


def _keep_out(room: Room, removed: list[int], now: datetime) -> bool:
    """Those who both came and were removed after the backup."""
    players = Player.objects.filter(pk__in=removed).exclude(room_memberships__room=room)
    rows = [Member(room=room, player=each, status=REMOVED, joined_at=now) for each in players]
    return bool(Member.objects.bulk_create(rows))


def _pass_scores_on(room: Room, live: LiveRooms, taken_along: dict[int, int]) -> bool:
    has_changed = False
    for member in room.members.prefetch_related("seats"):
        holders = (member.player_id, taken_along.get(member.player_id, member.player_id))
        for seat in member.seats.all():
            scorers = live.scorers.get(seat.match_id)
            if scorers is None or scorers.get(seat.pk) in holders:
                continue
            # A seat has no scorer if both sat at that match, which counts once.
            if seat.pk in scorers:
                if not (heir := Player.objects.filter(pk=scorers[seat.pk]).first()):
                    continue
                _member_for(room, heir, member.joined_at).seats.add(seat)
            member.seats.remove(seat)
            has_changed = True
    return has_changed


def _member_for(room: Room, player: Player, joined_at: datetime) -> Member:
    """If they have gone again since, the next step shows them out."""
    member, is_new = room.members.get_or_create(player=player, defaults={"joined_at": joined_at})
    if is_new:
        parties.add(room.party, player)
    return member


def _show_out(room: Room, live: LiveRooms, taken_along: dict[int, int], now: datetime) -> bool:
    has_changed = False
    for member in room.members.select_related("player"):
        own = live.statuses.get((room.pk, member.player_id))
        heirs = live.statuses.get((room.pk, taken_along.get(member.player_id, 0)))
        if own and heirs == REMOVED:
            # This room stayed behind, as it will again if the merge finds the guest in it.
            continue
        status = Member.Status(own or heirs or LEFT)
        if (member.status, status) == (REMOVED, IN):
            # They were let back in, so they may join again.
            status = LEFT
        if status not in (member.status, IN):
            actions.show_out(room, member, status, now)
            has_changed = True
    return has_changed
