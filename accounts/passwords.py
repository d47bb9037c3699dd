"""Whose password was typed, with guessing at any one account kept slow."""

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts.models import Player
from accounts.queries import players_known_as

# allauth's name for the limit, which it also puts on two-factor codes, under keys of its own.
_LIMIT = "login_failed"


def owner(request: HttpRequest, login: str, password: str) -> Player | None:
    """`login` is a name or an address. Raises `ValidationError` after too many wrong guesses."""
    players = players_known_as(login)
    if not players:
        # The same limit and the same delay, so that neither shows that there is no such account.
        if not ratelimit.consume(request, action=_LIMIT, key=f"unknown:{login.lower()}"):
            raise get_adapter().validation_error("too_many_login_attempts")
        make_password(password)
        return None
    is_locked = False
    for player in players:
        if not ratelimit.consume(request, action=_LIMIT, key=_key(player)):
            is_locked = True
        elif player.check_password(password):
            forget_guesses(request, player)
            return player
    if is_locked:
        raise get_adapter().validation_error("too_many_login_attempts")
    return None


def forget_guesses(request: HttpRequest, player: Player) -> None:
    ratelimit.clear(request, action=_LIMIT, key=_key(player))


def _key(player: Player) -> str:
    return f"player:{player.pk}"
