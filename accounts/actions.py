from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import invitations, mail, tokens
from accounts.audit import record_change
from accounts.models import Player, Relation, validate_name
from accounts.names import former_name
from accounts.providers import connections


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
        detail = _("An admin did it. Signing in no longer takes a code.")
        mail.tell_of_change(player, _("Two-factor login was turned off"), detail)
    return bool(removed)


@transaction.atomic
def make_reset_link(player: Player, by: Player | None, reason: str) -> str:
    """For an admin to hand over. It is not stored. The shell acts as the player."""
    record_change(by or player, player, _("Made a link to reset the password"), reason)
    detail = _("An admin made it. Whoever holds it can choose your password.")
    mail.tell_of_change(player, _("A link to reset your password was made"), detail)
    parts = [user_pk_to_url_str(player), default_token_generator.make_token(player)]
    return settings.SITE_URL + reverse("account_reset_password_from_key", args=parts)


@transaction.atomic
def drop_other_claims(confirmed: EmailAddress) -> None:
    """Takes the address from every other account that gave it without confirming it."""
    EmailAddress.objects.filter(email=confirmed.email).exclude(pk=confirmed.pk).delete()
    Player.objects.filter(email=confirmed.email).exclude(pk=confirmed.user_id).update(email="")


@transaction.atomic
def anonymise(player: Player) -> None:
    """Keeps the row, which others' matches point to, and nothing that says who it was."""
    EmailAddress.objects.filter(user=player).delete()
    Authenticator.objects.filter(user=player).delete()
    connections.of(player).delete()
    invitations.forget(player)
    Relation.objects.filter(Q(player=player) | Q(other=player)).delete()
    tokens.revoke_all(player)
    name = former_name(player.pk)
    nobody = Player(pk=player.pk, username=name, is_active=False, is_bot=player.is_bot)
    nobody.set_unusable_password()
    nobody.save()
