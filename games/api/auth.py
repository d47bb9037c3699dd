"""Who is calling, and whether they have called too often."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from accounts import site, tokens
from accounts.models import Player
from accounts.requests import visitor
from games.api import errors
from games.limits import keys, rates
from games.matches.errors import TooMany
from games.matches.queries import awaiting_move


class Token(HttpBearer):
    def __call__(self, request: HttpRequest) -> Player | None:
        player: Player | None = super().__call__(request)
        if player:
            _count_call(request, player, timezone.now())
        else:
            # After the look-up, so that a neighbour's bad token never stops a good one.
            address = keys.of_address(request.META.get("REMOTE_ADDR", ""))
            rates.BAD_TOKENS.spend(address, timezone.now())
        return player

    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return tokens.owner(token)


def open_unless_sign_in_is_required(view: Callable[..., Any]) -> Callable[..., Any]:
    """For the schema, which a person may also read in a browser."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        player = visitor(request)
        if site.current().requires_sign_in and (player is None or player.is_guest):
            try:
                if Token()(request) is None:
                    return errors.unauthenticated(request, AuthenticationError())
            except TooMany as limit:
                return errors.refused(request, limit)
        return view(request, **arguments)

    return guarded


def _count_call(request: HttpRequest, player: Player, now: datetime) -> None:
    route, who = request.resolver_match, keys.of_player(player)
    assert route is not None
    if route.url_name == "enter_roster":
        rates.ROSTERS.spend(who, now)
        return
    try:
        rates.API_CALLS.spend(who, now)
    except TooMany:
        # Clocks run meanwhile, so finding a turn and playing it each have an allowance apart.
        match_id = route.kwargs.get("match_id")
        if route.url_name == "me":
            rates.CALLS_FOR_TURNS.spend(who, now)
        elif match_id and (version := awaiting_move(player).get(match_id)):
            rates.CALLS_ON_A_TURN.spend(f"{who}:{match_id}:{version}", now)
        else:
            raise
