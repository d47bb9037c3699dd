"""What the site makes of a provider's word. An address never joins one account to another."""

import hashlib
import logging
from typing import Any, NoReturn

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base.constants import AuthError, AuthProcess
from allauth.socialaccount.providers.base.provider import ProviderException
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts import invitations
from accounts.models import NAME_PATTERN, Player
from accounts.providers import connections
from accounts.requests import visitor

logger = logging.getLogger(__name__)

# A process of our own, beside allauth's for signing in and connecting.
CONFIRM = "confirm"
_LONGEST_LABEL = 100


class ProviderAdapter(DefaultSocialAccountAdapter):
    error_messages = {
        **DefaultSocialAccountAdapter.error_messages,
        "email_taken": _(
            "An account has confirmed that address. If it is yours, sign in and connect %s."
        ),
    }

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """Also drops all else that the provider said, before any of it is stored."""
        account, player = sociallogin.account, sociallogin.user
        assert isinstance(player, Player)
        if issuer := sociallogin.provider.app.settings.get("server_url"):
            if account.extra_data.get("id_token", {}).get("sub", account.uid) != account.uid:
                raise ProviderException
            # Another issuer may give the same number to somebody else.
            account.uid = hashlib.sha256(f"{issuer} {account.uid}".encode()).hexdigest()
        name, player.email = str(data.get("username") or ""), data.get("email", "")
        player.username = name if NAME_PATTERN.match(name) else ""
        label = "".join(filter(str.isprintable, name or player.email))
        account.extra_data = {"name": label[:_LONGEST_LABEL]}
        return player

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        # They would wait in the session during a sign-up, or for a second factor.
        sociallogin.token = None
        sociallogin.state.pop("id_token", None)
        process, player = sociallogin.state["process"], visitor(request)
        if process == CONFIRM:
            _confirm(request, sociallogin)
        elif process == AuthProcess.CONNECT:
            if player and sociallogin.account.provider in connections.ways_in(player):
                words = _("You have connected %(provider)s already.")
                _turn_back(request, sociallogin.provider, sociallogin.state, words)
        elif not sociallogin.is_existing:
            self._check_newcomer(request, sociallogin)

    def _check_newcomer(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        address = verified_address_in(sociallogin)
        if address and EmailAddress.objects.is_verified(address):
            words = _(
                "An account here has your address, but is not connected to %(provider)s. "
                "Sign in to it as before, and then connect it."
            )
            state = {"next": reverse("socialaccount_connections")}
            _turn_back(request, sociallogin.provider, state, words)
        if not self.is_open_for_signup(request, sociallogin):
            words = _("No account here is connected to that %(provider)s account.")
            messages.error(request, words % {"provider": sociallogin.provider.name})
            query = invitations.carried_query(None, invitation_key_in(sociallogin))
            raise ImmediateHttpResponse(redirect(reverse("account_signup", query=query)))

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return invitations.may_sign_up(invitation_key_in(sociallogin), timezone.now())

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Any:
        accounts: Any = get_adapter()
        filled_in = accounts.save_user(request, sociallogin.user, form, commit=False)
        player = sociallogin.user = accounts.admit(filled_in, invitation_key_in(sociallogin))
        # They may have typed another address over one that the provider had not verified.
        given = sociallogin.email_addresses
        sociallogin.email_addresses = [each for each in given if each.email == player.email]
        sociallogin.save(request)
        return player

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> NoReturn:
        state = (extra_context or {}).get("state")
        if error == AuthError.CANCELLED:
            words = _("You cancelled at %(provider)s, so nothing has changed.")
        elif state is None:
            words = _("That took too long, or began in another browser. Try %(provider)s again.")
        else:
            # Not translated: the log. An error's own words may quote a token.
            cause = type(exception).__name__ if exception else "it sent back an error"
            logger.warning("A sign-in through %s failed: %s.", provider.name, cause)
            words = _(
                "The site got no proper answer from %(provider)s. "
                "Try again, and tell whoever runs this site if it goes on."
            )
        _turn_back(request, provider, state or {}, words)


def verified_address_in(sociallogin: SocialLogin) -> str | None:
    return next((each.email for each in sociallogin.email_addresses if each.verified), None)


def invitation_key_in(sociallogin: SocialLogin) -> str:
    return str(sociallogin.state["data"] or "")


def _confirm(request: HttpRequest, sociallogin: SocialLogin) -> NoReturn:
    if sociallogin.is_existing and sociallogin.user == request.user:
        connections.note_confirmation(request)
        raise ImmediateHttpResponse(redirect(_page_that_began(request, sociallogin.state)))
    words = _("That is not the %(provider)s account that you connected.")
    _turn_back(request, sociallogin.provider, sociallogin.state, words)


def _turn_back(request: HttpRequest, provider: Any, state: Any, why: StrPromise) -> NoReturn:
    messages.error(request, why % {"provider": provider.name})
    raise ImmediateHttpResponse(redirect(_page_that_began(request, state)))


def _page_that_began(request: HttpRequest, state: dict[str, Any]) -> str:
    if state.get("process") == CONFIRM:
        page = "provider_confirm"
    elif visitor(request):
        page = "socialaccount_connections"
    else:
        page = "account_signup" if state.get("data") else "account_login"
    return reverse(page, query=invitations.carried_query(state.get("next"), state.get("data")))
