"""Takes a player out of their rooms, after a block or when they are deleted."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from games.rooms import actions, queries
from games.rooms.access import lock
from games.rooms.models import Member, Room


def part(blocker: Player, blocked: Player, now: datetime) -> None:
    """As at a table, only a host stays, or a block would clear anybody out of another's room."""
    shared = queries.rooms_of(blocker).filter(pk__in=queries.rooms_of(blocked).values("pk"))
    for room_id in list(shared.values_list("pk", flat=True)):
        with transaction.atomic():
            room = lock(room_id)
            one, other = queries.member_of(room, blocker), queries.member_of(room, blocked)
            if one and other and room.host_id == blocker.pk:
                actions.show_out(room, other, Member.Status.REMOVED, now)
                actions.renew_code(room)
            elif one and other:
                actions.show_out(room, one, Member.Status.LEFT, now)


def forget(player: Player, now: datetime) -> None:
    """For a deleted or pruned player. Their line of the score stays, under their former name."""
    for room_id in list(queries.memberships_of(player).values_list("room", flat=True)):
        with transaction.atomic():
            room = lock(room_id)
            if member := queries.member_of(room, player):
                actions.show_out(room, member, Member.Status.LEFT, now)
                actions.resign_afterwards(room, player, now)
    Room.objects.filter(forfeits_by=player).update(forfeits={}, forfeits_by=None)
