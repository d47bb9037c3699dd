"""API tokens. Only a digest is stored, so a copy of the database lets nobody in."""

import hashlib
import secrets
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext_noop

from accounts.models import ApiToken, Player
from liars.lib import sql

MOST_TOKENS = 50
HOW_TO_SEND = gettext_noop("Send a valid token as “Authorization: Bearer TOKEN”.")


def digest_of(secret: str) -> str:
    # A secret is at least 128 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(player: Player, label: str, now: datetime) -> str:
    if player.is_guest:
        raise PermissionDenied
    secret = f"liars_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(player=player, label=label, digest=digest_of(secret), created_at=now)
    return secret


def revoke(player: Player, token_id: int) -> None:
    player.tokens.filter(pk=token_id).delete()


def revoke_all(player: Player) -> None:
    player.tokens.all().delete()


def owner(secret: str) -> Player | None:
    """Every API call asks this, so it is in SQL, which takes a third of the ORM's time."""
    which = "is_active AND id = (SELECT player_id FROM accounts_apitoken WHERE digest = %s)"
    return next(iter(sql.select(Player, which, [digest_of(secret)])), None)
