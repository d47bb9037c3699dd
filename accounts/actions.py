from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.audit import forget_name, record_change
from accounts.models import Player, Relation, SignUpInvitation, validate_name
from accounts.names import former_name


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
        record_change(by or player, player, ", ".join(changes), reason)


@transaction.atomic
def remove_second_factor(player: Player, by: Player | None, reason: str) -> bool:
    """The app and the recovery codes. Whether there were any. The shell acts as the player."""
    removed = Authenticator.objects.filter(user=player).delete()[0]
    if removed:
        record_change(by or player, player, _("Two-factor login: on → off"), reason)
    return bool(removed)


@transaction.atomic
def anonymise(player: Player) -> None:
    """Keeps the row, which others' matches point to, and nothing that says who it was."""
    EmailAddress.objects.filter(user=player).delete()
    Authenticator.objects.filter(user=player).delete()
    SignUpInvitation.objects.filter(used_by=player).update(note="")
    Relation.objects.filter(Q(player=player) | Q(other=player)).delete()
    player.tokens.all().delete()
    name = former_name(player.pk)
    nobody = Player(pk=player.pk, username=name, is_active=False, is_bot=player.is_bot)
    nobody.set_unusable_password()
    nobody.save()
    forget_name(nobody)
