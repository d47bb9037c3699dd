"""allauth's forms for names, passwords, addresses and codes, in the site's words."""

import base64
import secrets
from typing import Any, ClassVar

from allauth.account import forms as account
from allauth.account.models import EmailAddress
from allauth.core import context
from allauth.mfa.base import forms as mfa
from allauth.mfa.totp import forms as totp
from django import forms
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts import actions, encryption, guest_claims, guest_upgrade, tokens
from accounts.forms import zones
from accounts.models import Player

_NEW_PASSWORD = {"password1": _("New password"), "password2": _("New password, again")}
_PASSWORD_HELP = {"password1": _("At least 8 characters, and not a common one.")}
# A phone would correct a name.
_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}
_ATTRIBUTES = {"username": _AS_TYPED, "login": _AS_TYPED, "code": {"inputmode": "numeric"}}
_PENDING_KEY = "pending_app_key"


class _Reworded(forms.Form):
    """A field that is not named here keeps allauth's words, and a name with no field is unused."""

    labels: ClassVar[dict[str, StrPromise]] = {}
    help_texts: ClassVar[dict[str, StrPromise]] = _PASSWORD_HELP

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)
            field.widget.attrs.update(_ATTRIBUTES.get(name, {}))
            # Each only repeats allauth's label.
            field.widget.attrs.pop("placeholder", None)


class Newcomer(_Reworded):
    """For the forms that sign up with a password, and through a provider."""

    labels = {"username": _("Name at the table")}
    help_texts = {
        "username": _("With no spaces, as in sam_jones."),
        "email": _("For reminders when it is your turn. Other players do not see it."),
        **_PASSWORD_HELP,
    }
    field_order = ["username", "email", "password1"]

    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput(attrs={"data-browser-zone": True})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if isinstance(field.widget, forms.PasswordInput):
                # A refused name must not cost the password too. The page is never cached.
                field.widget.render_value = True
        if not self.is_bound and (guest := guest_claims.guest_set_aside(context.request)):
            self.initial["username"] = guest_upgrade.suggested_username(guest)
            self.initial["email"] = self.initial.get("email") or guest.guest_address

    def save(self, request: HttpRequest) -> Any:
        player = super().save(request)  # type: ignore[misc]
        # A provider or a guest may have confirmed it already.
        if confirmed := EmailAddress.objects.filter(user=player.pk, verified=True).first():
            actions.drop_other_claims(confirmed)
        return player

    def custom_signup(self, request: HttpRequest, user: Any) -> None:
        # A guess that we do not know is no reason to refuse anyone.
        if self.cleaned_data["time_zone"] in zones():
            user.time_zone = self.cleaned_data["time_zone"]
            user.save(update_fields=["time_zone"])


class SignupForm(Newcomer, account.SignupForm):  # type: ignore[misc]
    pass


class LoginForm(_Reworded, account.LoginForm):
    labels = {"login": _("Name or address")}


class AddEmailForm(_Reworded, account.AddEmailForm):
    labels = {"email": _("New address")}


class ResetPasswordForm(_Reworded, account.ResetPasswordForm):
    labels = {"email": _("Your email address")}


class ResetPasswordKeyForm(_Reworded, account.ResetPasswordKeyForm):
    labels = _NEW_PASSWORD

    def save(self) -> None:
        # First, since saving the password is what has the player's sockets check again.
        tokens.revoke_all(self.user)
        super().save()


class SetPasswordForm(_Reworded, account.SetPasswordForm):
    labels = _NEW_PASSWORD


class ChangePasswordForm(_Reworded, account.ChangePasswordForm):
    labels = {"oldpassword": _("Current password"), **_NEW_PASSWORD}


class ReauthenticateForm(_Reworded, account.ReauthenticateForm):
    labels = {"password": _("Your password")}


class CodeForm(_Reworded, mfa.AuthenticateForm):
    labels = {"code": _("Code")}


class ReauthenticateByCodeForm(_Reworded, mfa.ReauthenticateForm):
    labels = {"code": _("Code from your app, or a recovery code")}


class _WithPendingKey(totp.ActivateTOTPForm):
    def __init__(self, *, user: Player, session: SessionBase, **kwargs: Any) -> None:
        # Not allauth's, which makes a new key at every reload and stores it in the clear.
        forms.Form.__init__(self, **kwargs)
        self.user, self.session = user, session
        secret = encryption.decrypt(session.get(_PENDING_KEY, ""))
        if secret is None:
            secret = base64.b32encode(secrets.token_bytes(20)).decode()
            session[_PENDING_KEY] = encryption.encrypt(secret)
        self.secret = secret

    def forget_key(self) -> None:
        del self.session[_PENDING_KEY]


class FirstCodeForm(_Reworded, _WithPendingKey):
    labels = {"code": _("Code from the app")}
