"""Mail about an account."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings

from accounts import site
from accounts.models import Player
from accounts.queries import verified_address

# The outbox reads it, so that the mail can be erased with the account. It is never sent.
PLAYER_HEADER = "X-Liars-Player"


def subject_prefix() -> str:
    return f"{site.name()}: "


def send(template_prefix: str, address: str, context: dict[str, Any]) -> None:
    """The context's `user` is whom it is about. It needs no request, so the shell can send too."""
    headers = {PLAYER_HEADER: str(context["user"].pk)}
    context = {**context, "site_name": site.name()}
    get_adapter().render_mail(template_prefix, address, context, headers).send()


def tell_of_change(player: Player, change: str, detail: str, address: str | None = None) -> None:
    """By default at the confirmed address. An unconfirmed one may be a stranger's."""
    if address := address or verified_address(player):
        context = {"user": player, "change": change, "detail": detail, "site": settings.SITE_URL}
        send("account/email/change", address, context)
