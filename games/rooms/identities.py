"""What happens in rooms when a member changes name, becomes another player, or goes for good."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from games.lobby import guest_names
from games.matches import parties
from games.matches.access import lock_player
from games.matches.errors import Forbidden
from games.rooms import actions, queries
from games.rooms.access import lock, lock_as_host, member_numbered
from games.rooms.models import Member, Room
from games.rules.errors import Refusal

IN, LEFT, REMOVED = Member.Status


def memberships_of(player: Player) -> QuerySet[Member]:
    """Whatever their status, in the order in which rooms are locked."""
    return Member.objects.filter(player=player).select_related("room").order_by("room")


@transaction.atomic
def rename_guest(guest: Player, name: str) -> None:
    """Under its rooms' locks, so that nobody joins one by the same name meanwhile."""
    _lock_rooms_of(guest)
    guest_names.rename(guest, name)


@transaction.atomic
def give_back(room_id: int, host: Player, lost_id: int, newcomer_id: int, now: datetime) -> None:
    """The newcomer gets a lost guest's score here, and their name if also a guest. Nothing else."""
    if arrived := Member.objects.filter(room=room_id, pk=newcomer_id).first():
        _lock_rooms_of(arrived.player)
    room = lock_as_host(room_id, host)
    lost, newcomer = member_numbered(room, lost_id, IN, LEFT), member_numbered(room, newcomer_id)
    if not (lost.player.is_guest and lost.player.is_active):
        raise Forbidden(_("Only a guest’s name and score can be given back."))
    if lost == newcomer or lost.player == host:
        raise Forbidden(_("Choose the member who is lost, and the one who has come back as new."))
    _add_score(lost, newcomer)
    actions.show_out(room, lost, LEFT, now)
    if newcomer.player.is_guest:
        rename_guest(newcomer.player, lost.player.guest_name)
    actions.resign_afterwards(room, lost.player, now)


def why_not_merge(room: Room, guest: Player, account: Player) -> str | None:
    if queries.member_of(room, guest) is None or queries.member_of(room, account):
        return None
    try:
        actions.check_welcome(room, account)
        actions.check_not_in_too_many(account)
    except Refusal as refusal:
        return str(refusal)
    return None


@transaction.atomic
def merge_membership(room_id: int, guest: Player, account: Player, now: datetime) -> None:
    """The account takes the guest's score and place, or their removal. Safe to run twice."""
    room, account = lock(room_id), lock_player(account)
    if (old := room.members.filter(player=guest).first()) is None:
        return
    if objection := why_not_merge(room, guest, account):
        raise Forbidden(objection)
    kept = {"status": old.status, "sits_out": old.sits_out, "joined_at": old.joined_at}
    new, _created = room.members.get_or_create(player=account, defaults=kept)
    if new.status == LEFT:
        room.members.filter(pk=new.pk).update(**kept)
    _add_score(old, new)
    old.delete()
    if old.status == IN:
        parties.remove(room.party, guest)
        parties.add(room.party, account)
        parties.note_seen(room.party_id, account, now)
        guest_names.tell_apart(account, actions.people_in(room))
    Room.objects.filter(pk=room_id, host=guest).update(host=account)
    Room.objects.filter(pk=room_id, forfeits_by=guest).update(forfeits_by=account)


def part(blocker: Player, blocked: Player, now: datetime) -> None:
    """As at a table, only a host stays, or a block would clear anybody out of another's room."""
    shared = queries.rooms_of(blocker).filter(pk__in=queries.rooms_of(blocked).values("pk"))
    for room_id in list(shared.values_list("pk", flat=True)):
        with transaction.atomic():
            room = lock(room_id)
            one, other = queries.member_of(room, blocker), queries.member_of(room, blocked)
            if one and other and room.host_id == blocker.pk:
                actions.show_out(room, other, REMOVED, now)
                actions.renew_code(room)
            elif one and other:
                actions.show_out(room, one, LEFT, now)


def forget(player: Player, now: datetime) -> None:
    """For a deleted or pruned player. Their line of the score stays, under their former name."""
    for room_id in list(memberships_of(player).values_list("room", flat=True)):
        with transaction.atomic():
            room = lock(room_id)
            if member := queries.member_of(room, player):
                actions.show_out(room, member, LEFT, now)
                actions.resign_afterwards(room, player, now)
    Room.objects.filter(forfeits_by=player).update(forfeits={}, forfeits_by=None)


def export_for(player: Player) -> list[dict[str, Any]]:
    """Only the rooms that they are in, since a code lets them in."""
    return [
        {
            "code": member.room.code,
            "host": member.room.host_id == player.pk,
            "joined_at": member.joined_at.isoformat(),
            "matches": [*member.seats.order_by("pk").values_list("match", flat=True)],
        }
        for member in memberships_of(player).filter(status=IN)
    ]


def _lock_rooms_of(player: Player) -> list[Room]:
    return list(queries.rooms_of(player).order_by("pk").select_for_update(no_key=True, of=["self"]))


def _add_score(old: Member, new: Member) -> None:
    """A match at which both sat counts once."""
    new.seats.add(*old.seats.exclude(match__in=new.seats.values("match")))
    old.seats.clear()
