import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import encryption, guest_claims, guest_upgrade, invitations, mail, passwords, site
from accounts.models import Player, validate_name
from accounts.providers import connections
from accounts.queries import verified_address
from accounts.requests import invitation_key, visitor

logger = logging.getLogger(__name__)

# allauth's forms take longer addresses than its columns hold.
LONGEST_ADDRESS = 254
LONGEST_PASSWORD = 256


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": _("That name is taken."),
        "email_taken": _("An account has confirmed that address. If it is yours, sign in."),
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That address and password do not match."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.may_sign_up(invitation_key(request), timezone.now())

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        # Hashing the password is slow, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        return self.admit(user, invitation_key(request)) if commit else user

    def admit(self, filled_in: Player, invitation: str) -> Player:
        """The new account, which is the guest's own row if a guest is signing up."""
        if (guest := guest_claims.guest_set_aside(self.request)) is None:
            invitations.admit(filled_in, invitation, timezone.now())
            return filled_in
        try:
            player = guest_upgrade.upgrade(guest, filled_in, invitation, timezone.now())
        except guest_upgrade.NoLongerAGuest:
            words = _("That guest has just signed up. If that was you, sign in.")
            messages.error(self.request, words)
            raise ImmediateHttpResponse(redirect("account_login")) from None
        if player.email == guest.guest_address:
            self.stash_verified_email(self.request, player.email)
        return player

    def post_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> Any:
        # Only now, after any second factor. The guest may be somebody else, so a page asks.
        response: Any = super().post_login(request, user, **kwargs)
        if (guest := guest_claims.guest_set_aside(request)) and guest != user:
            guest_claims.keep(request, guest)
            return redirect(reverse("take_along", query={"next": response.url}))
        return response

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

    def validate_unique_email(self, email: str) -> str:
        if EmailAddress.objects.is_verified(email):
            raise self.validation_error("email_taken")
        return email

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        # A confirmed address goes only when the next is confirmed, and is told so then.
        return not email_address.verified and super().can_delete_email(email_address)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Player | None:
        # allauth would count guesses apart for each Host header, and for a name and its address.
        return passwords.owner(request, credentials["username"], credentials["password"])

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        # Before a change of address or second factor, unless there is nothing to ask for.
        methods = self.get_reauthentication_methods(self.request.user)
        return bool(methods) and not connections.has_just_confirmed(self.request)

    def get_reauthentication_methods(self, user: Any) -> list[dict[str, Any]]:
        methods = super().get_reauthentication_methods(user)
        if user.is_authenticated and connections.stand_in_for_password(user):
            words, url = _("Use a connected account instead"), reverse("provider_confirm")
            methods.append({"id": "provider", "description": words, "url": url})
        return methods

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        if email == verified_address(user):
            super().send_password_reset_mail(user, email, context)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        address = emailconfirmation.email_address
        if self._may_send_link(request, address):
            super().send_confirmation_mail(request, emailconfirmation, signup)
            level, words = (
                messages.INFO,
                _("To confirm %(address)s, open the link that we sent to it."),
            )
        else:
            level = messages.WARNING
            words = _("No link went to %(address)s, which has had one lately. Ask again later.")
        if settings.SMTP:
            messages.add_message(request, level, words % {"address": address.email})

    def _may_send_link(self, request: HttpRequest, address: EmailAddress) -> bool:
        """A limit on the address alone would let a stranger use up its owner's links."""
        senders = {
            "links_from_a_player": address.user_id,
            "links_from_a_network": self.get_client_ip(request),
        }
        return all(
            ratelimit.consume(request, action=limit, key=f"{sender} {address.email}")
            for limit, sender in senders.items()
        )

    def format_email_subject(self, subject: str) -> str:
        return mail.subject_prefix() + subject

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
        # To an authenticator app, a colon ends the issuer's name.
        names = {"site": site.name().replace(":", ""), "host": urlsplit(settings.SITE_URL).hostname}
        return _("%(site)s at %(host)s") % names

    def get_totp_label(self, user: Any) -> str:
        return str(user)

    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        if (text := encryption.decrypt(encrypted_text)) is not None:
            return text
        logger.error(
            "The secret key cannot read a two-factor key. "
            "Put the earlier secret key back, or run `liars reset2fa NAME`."
        )
        if visitor(self.request):
            way_out, page = _("Turn it off, and set it up again."), "mfa_deactivate_totp"
        else:
            way_out = _(
                "Ask whoever runs the site to put that key back, or to turn it off for you."
            )
            page = "mfa_authenticate"
        cause = _("Your two-factor login takes no code, because the site’s secret key has changed.")
        messages.error(self.request, f"{cause} {way_out}")
        raise ImmediateHttpResponse(redirect(page))
