"""An account takes over a guest's place in a room."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from games.lobby import guest_names
from games.matches import parties
from games.matches.access import lock_player
from games.matches.errors import Forbidden
from games.rooms import actions, queries, score
from games.rooms.access import lock
from games.rooms.models import Member, Room
from games.rules.errors import Refusal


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
    if new.status == Member.Status.LEFT:
        room.members.filter(pk=new.pk).update(**kept)
    score.hand_over(old, new)
    old.delete()
    if old.status == Member.Status.IN:
        parties.remove(room.party, guest)
        parties.add(room.party, account)
        parties.note_seen(room.party_id, account, now)
        guest_names.tell_apart(account, actions.people_in(room))
    Room.objects.filter(pk=room_id, host=guest).update(host=account)
    Room.objects.filter(pk=room_id, forfeits_by=guest).update(forfeits_by=account)
