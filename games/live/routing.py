from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.db import DatabaseError
from django.http.request import split_domain_port, validate_host
from django.urls import re_path
from django.utils.translation import gettext as _

from games.ladders.models import SLUG_PATTERN
from games.live.consumers import HintConsumer, LobbyConsumer, TournamentConsumer
from games.live.present import PartyConsumer
from games.live.refusals import Refused
from games.live.table import TableConsumer
from games.live.turns import TurnsConsumer
from games.matches.models import ID_PATTERN

_RETRY_SECONDS = 5
_CONSUMERS: dict[str, Any] = {
    "^ws/home$": HintConsumer.as_asgi(),
    "^ws/lobby$": LobbyConsumer.as_asgi(),
    f"^ws/m/(?P<match_id>{ID_PATTERN})$": TableConsumer.as_asgi(),
    "^ws/party/(?P<party_id>[0-9]{1,18})$": PartyConsumer.as_asgi(),
    f"^ws/t/(?P<slug>{SLUG_PATTERN})$": TournamentConsumer.as_asgi(),
    "": WebsocketDenier.as_asgi(),
}
_routes: list[Any] = [re_path(pattern, consumer) for pattern, consumer in _CONSUMERS.items()]
_routed = AuthMiddlewareStack(URLRouter(_routes))


def _is_from_our_page(headers: dict[bytes, bytes]) -> bool:
    """As strict as the CSRF check. Channels' own validator lets any port of the host in."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    scheme = urlsplit(settings.SITE_URL).scheme
    return origin == settings.SITE_URL or (is_our_host and origin == f"{scheme}://{host}")


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    app: Any = WebsocketDenier.as_asgi()
    if scope["path"] == "/ws/turns":
        # It reads no cookie, so another site's page has nothing to gain by opening it.
        app = TurnsConsumer.as_asgi()
    elif _is_from_our_page(dict(scope["headers"])):
        app = _routed
    try:
        await app(scope, receive, send)
    except DatabaseError:
        # Only a handshake lets one through. The heartbeat has logged the outage.
        refusal = Refused(503, "unavailable", _("The database does not answer."), _RETRY_SECONDS)
        await refusal.answer_handshake(send)
