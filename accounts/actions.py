from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from accounts.models import Player, validate_name


@transaction.atomic
def create_scripted_player(name: str) -> Player:
    """A player who has no password, for programs that use the API."""
    validate_name(name)
    player = Player.objects.create_user(name, f"{name.lower()}@example.invalid")
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=True)
    return player


@transaction.atomic
def change_roles(player: Player, roles: dict[str, bool], by: Player | None, reason: str) -> None:
    """Sets the flags, and records who changed what and why. The shell acts as the player."""
    before = Player.objects.select_for_update().values(*roles).get(pk=player.pk)
    changes = [f"{role}: {before[role]} → {on}" for role, on in roles.items() if before[role] != on]
    if changes:
        Player.objects.filter(pk=player.pk).update(**roles)
        message = f"{', '.join(changes)}. Reason: {reason}"
        LogEntry.objects.log_actions((by or player).pk, [player], CHANGE, message)
