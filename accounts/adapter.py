from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import invitations, mail
from accounts.models import validate_name
from accounts.requests import invitation_key

# allauth's forms take longer addresses than its columns hold.
LONGEST_ADDRESS = 254
LONGEST_PASSWORD = 256


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": _("That name is taken."),
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That address and password do not match."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.may_sign_up(invitation_key(request), timezone.now())

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        # Hashing the password is slow, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        if commit:
            invitations.admit(user, invitation_key(request), timezone.now())
        return user

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        return super().clean_username(username, shallow)

    def clean_email(self, email: str) -> str:
        if len(email) > LONGEST_ADDRESS:
            raise ValidationError(
                _("An address takes at most %(most)d characters.") % {"most": LONGEST_ADDRESS}
            )
        return email

    def clean_password(self, password: str, user: Any = None) -> str:
        if len(password) > LONGEST_PASSWORD:
            raise ValidationError(
                _("A password takes at most %(most)d characters.") % {"most": LONGEST_PASSWORD}
            )
        return super().clean_password(password, user)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail.send(template_prefix, email, context)

    # Links in mail use the site's own address, never the Host header of a request.

    def get_reset_password_from_key_url(self, key: str) -> str:
        return settings.SITE_URL + urlsplit(super().get_reset_password_from_key_url(key)).path

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        url = super().get_email_confirmation_url(request, emailconfirmation)
        return settings.SITE_URL + urlsplit(url).path


class SecondFactorAdapter(DefaultMFAAdapter):
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": _("That code is wrong, or has been used."),
    }

    def get_totp_issuer(self) -> str:
        return _("Liars at %(host)s") % {"host": urlsplit(settings.SITE_URL).hostname}

    def get_totp_label(self, user: Any) -> str:
        return str(user)
