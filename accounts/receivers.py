"""What follows the changes that allauth's pages make to an account."""

from typing import Any

from allauth.account import signals as account
from allauth.account.models import EmailAddress
from allauth.mfa import signals as mfa
from allauth.mfa.models import Authenticator
from allauth.socialaccount import signals as social
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import actions, mail, passwords
from accounts.models import Player
from accounts.providers import connections


@receiver(account.email_confirmed)
def _address_confirmed(email_address: EmailAddress, **more: Any) -> None:
    actions.drop_other_claims(email_address)


@receiver(account.email_changed)
def _address_changed(
    user: Player,
    from_email_address: EmailAddress | None,
    to_email_address: EmailAddress,
    **more: Any,
) -> None:
    if from_email_address and from_email_address.verified:
        detail = _("It is now %(address)s.") % {"address": to_email_address.email}
        mail.tell_of_change(user, _("Your address was changed"), detail, from_email_address.email)


@receiver([account.password_changed, account.password_set])
def _password_changed(user: Player, **more: Any) -> None:
    detail = _("Your other browsers are signed out.")
    mail.tell_of_change(user, _("Your password was changed"), detail)


@receiver(account.password_reset)
def _password_reset(request: HttpRequest, user: Player, **more: Any) -> None:
    passwords.forget_guesses(request, user)
    detail = _("Your other browsers are signed out, and your API tokens are revoked.")
    # An intruder may have connected an account of their own.
    if connections.of(user).delete()[0]:
        removal = _("Your connected accounts no longer sign you in. You can connect them again.")
        messages.info(request, removal)
        detail = f"{detail} {removal}"
    mail.tell_of_change(user, _("Your password was reset"), detail)


@receiver(social.social_account_added)
def _provider_connected(sociallogin: SocialLogin, **more: Any) -> None:
    assert isinstance(sociallogin.user, Player)
    change = _("%(provider)s was connected") % {"provider": sociallogin.provider.name}
    mail.tell_of_change(sociallogin.user, change, _("It now signs you in."))


# allauth adds and removes the recovery codes with the app, and sends a signal for each.


@receiver(mfa.authenticator_added)
def _factor_added(user: Player, authenticator: Authenticator, **more: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        detail = _("Signing in now takes a code from an authenticator app.")
        mail.tell_of_change(user, _("Two-factor login was turned on"), detail)


@receiver(mfa.authenticator_removed)
def _factor_removed(user: Player, authenticator: Authenticator, **more: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        detail = _("Signing in no longer takes a code.")
        mail.tell_of_change(user, _("Two-factor login was turned off"), detail)


@receiver(mfa.authenticator_reset)
def _codes_renewed(user: Player, **more: Any) -> None:
    mail.tell_of_change(user, _("You have new recovery codes"), _("The old ones no longer work."))
