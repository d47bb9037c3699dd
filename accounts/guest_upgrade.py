"""A guest becomes an account in place, so all that names them stays theirs."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils.text import slugify

from accounts import invitations
from accounts.models import LONGEST_NAME, Player

_DIGITS = 3


class NoLongerAGuest(ValueError):
    pass


def suggested_username(guest: Player) -> str:
    """Empty if no free one can be made from their name, as in another alphabet."""
    plain = slugify(guest.guest_name).replace("-", "_")
    stem = plain[: LONGEST_NAME - _DIGITS]
    names = (stem, f"{stem}{secrets.randbelow(10**_DIGITS)}") if stem else ()
    return next((name for name in names if not Player.objects.named(name)), "")


@transaction.atomic
def upgrade(guest: Player, filled_in: Player, invitation: str, now: datetime) -> Player:
    """Takes the name, address and password from a player that is not saved."""
    # Read again, or saving would undo a suspension that was given meanwhile.
    player = Player.objects.select_for_update().get(pk=guest.pk)
    if not (player.is_guest and player.is_active):
        raise NoLongerAGuest
    player.username, player.email = filled_in.username, filled_in.email
    player.password, player.guest_name, player.guest_address = filled_in.password, "", ""
    invitations.admit(player, invitation, now)
    return player
