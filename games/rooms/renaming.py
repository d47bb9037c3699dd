"""A guest takes a new name, or is given back the one that they lost."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from games.lobby import guest_names
from games.matches.errors import Forbidden
from games.rooms import actions, queries, score
from games.rooms.access import lock_as_host, member_numbered
from games.rooms.models import Member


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
    lost = member_numbered(room, lost_id, Member.Status.IN, Member.Status.LEFT)
    newcomer = member_numbered(room, newcomer_id)
    if not (lost.player.is_guest and lost.player.is_active):
        raise Forbidden(_("Only a guest’s name and score can be given back."))
    if lost == newcomer or lost.player == host:
        raise Forbidden(_("Choose the member who is lost, and the one who has come back as new."))
    score.hand_over(lost, newcomer)
    actions.show_out(room, lost, Member.Status.LEFT, now)
    if newcomer.player.is_guest:
        rename_guest(newcomer.player, lost.player.guest_name)
    actions.resign_afterwards(room, lost.player, now)


def _lock_rooms_of(player: Player) -> None:
    list(queries.rooms_of(player).order_by("pk").select_for_update(no_key=True, of=["self"]))
