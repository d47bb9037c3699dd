"""Stops notices from going to whoever should have lost the account.

`accounts` cannot call into `games`, so these receive Django's and allauth's own signals.
"""

from typing import Any

from allauth.account import signals
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from games.notifications import devices, preferences


def connect() -> None:
    user_logged_out.connect(_signed_out)
    for signal in (signals.password_reset, signals.password_changed, signals.password_set):
        signal.connect(_new_password)
    signals.password_reset.connect(_password_reset)
    signals.email_confirmed.connect(_address_confirmed)


def _signed_out(request: HttpRequest, user: Player | None, **more: Any) -> None:
    if user:
        devices.remove(user, _device_of(request))


def _new_password(request: HttpRequest, user: Player, **more: Any) -> None:
    """It signs every other browser out."""
    user.devices.exclude(pk=_device_of(request)).delete()


def _password_reset(request: HttpRequest, user: Player, **more: Any) -> None:
    """An intruder may have set the webhook."""
    if preferences.preferences_of(user).webhook_url:
        preferences.set_webhook(user, "")
        messages.info(request, _("Your webhook was removed. You can set it again under Notices."))


def _address_confirmed(email_address: EmailAddress, **more: Any) -> None:
    preferences.disown_earlier_mail(email_address.user)


def _device_of(request: HttpRequest) -> int:
    """0, which is no device's key, for a browser that gets no push."""
    return int(request.get_signed_cookie(devices.COOKIE, None) or 0)
