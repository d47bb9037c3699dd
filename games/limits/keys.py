"""Whom a limit counts against, and under what name Redis keeps the count."""

import ipaddress

from django.conf import settings

from accounts.models import Player
from liars.lib.digests import digest

# Players' keys mean something only within one database.
SITE = digest(str(settings.DATABASES["default"]["NAME"]))


def key_for(limit: str, who: str) -> str:
    return f"limit:{SITE}:{limit}:{who}"


def of_player(player: Player) -> str:
    return f"player-{player.pk}"


def of_address(address: str) -> str:
    """One household or server has a whole /64 of IPv6."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)


def of_visitor(player: Player | None, address: str) -> str:
    return of_player(player) if player else of_address(address)
