"""allauth's forms for passwords, addresses and codes, with the site's labels."""

from typing import Any, ClassVar

from allauth.account import forms as account
from allauth.mfa.base import forms as mfa
from allauth.mfa.totp import forms as totp
from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

_NEW_PASSWORD = {"password1": _("New password"), "password2": _("New password, again")}


class _Relabelled(forms.Form):
    labels: ClassVar[dict[str, StrPromise]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            field.label = self.labels[name]
            # Each only repeats allauth's label.
            del field.widget.attrs["placeholder"]
        if "password1" in self.fields:
            self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        if "code" in self.fields:
            self.fields["code"].widget.attrs["inputmode"] = "numeric"


class AddEmailForm(_Relabelled, account.AddEmailForm):
    labels = {"email": _("New address")}


class ResetPasswordForm(_Relabelled, account.ResetPasswordForm):
    labels = {"email": _("Your email address")}


class ResetPasswordKeyForm(_Relabelled, account.ResetPasswordKeyForm):
    labels = _NEW_PASSWORD


class SetPasswordForm(_Relabelled, account.SetPasswordForm):
    labels = _NEW_PASSWORD


class ChangePasswordForm(_Relabelled, account.ChangePasswordForm):
    labels = {"oldpassword": _("Current password"), **_NEW_PASSWORD}


class ReauthenticateForm(_Relabelled, account.ReauthenticateForm):
    labels = {"password": _("Your password")}


class CodeForm(_Relabelled, mfa.AuthenticateForm):
    labels = {"code": _("Code")}


class ReauthenticateByCodeForm(_Relabelled, mfa.ReauthenticateForm):
    labels = {"code": _("Code from your app, or a recovery code")}


class FirstCodeForm(_Relabelled, totp.ActivateTOTPForm):
    labels = {"code": _("Code from the app")}
