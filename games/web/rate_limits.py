"""Limits the pages that take long to make."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from accounts.requests import visitor
from games.limits import keys
from games.limits.rates import Rate
from games.matches.errors import TooMany
from games.web.htmx import is_htmx

View: TypeAlias = Callable[..., HttpResponse]


def limited(rate: Rate, for_a_part: Rate | None = None) -> Callable[[View], View]:
    """For each player, and for the address of a stranger or a guest, who could be many.

    `for_a_part` is for htmx, if that costs less.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            player, now = visitor(request), timezone.now()
            chosen = for_a_part if for_a_part and is_htmx(request) else rate
            try:
                if player:
                    chosen.spend(keys.of_player(player), now)
                if player is None or player.is_guest:
                    address = keys.of_address(request.META.get("REMOTE_ADDR", ""))
                    chosen.for_a_network().spend(address, now)
            except TooMany as refusal:
                return refuse(request, refusal)
            return view(request, *args, **kwargs)

        return page

    return decorate


def refuse(request: HttpRequest, refusal: TooMany) -> HttpResponse:
    if is_htmx(request):
        # htmx swaps no error in, so the page stays as it is, and requests.js shows this.
        response = HttpResponse(str(refusal), "text/plain; charset=utf-8", status=429)
    else:
        response = render(request, "429.html", {"problem": str(refusal)}, status=429)
    response["Retry-After"] = refusal.retry_after
    add_never_cache_headers(response)
    return response
