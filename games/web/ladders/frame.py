"""What every page of a ladder starts and ends with."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.requests import visitor
from games.ladders import access
from games.ladders.models import Ladder
from games.matches.errors import NotFound

PAGE_LENGTH = 50


def found(slug: str) -> Ladder:
    try:
        return access.named(slug)
    except NotFound:
        raise Http404 from None


def may_run(request: HttpRequest, ladder: Ladder) -> bool:
    player = visitor(request)
    return bool(player and access.runs(player, ladder) and not player.is_suspended(timezone.now()))


def found_to_run(request: HttpRequest, slug: str) -> Ladder:
    ladder = found(slug)
    if not may_run(request, ladder):
        raise PermissionDenied
    return ladder


def show(request: HttpRequest, ladder: Ladder, template: str, **context: object) -> HttpResponse:
    shared = {"ladder": ladder, "you_run_it": may_run(request, ladder)}
    return render(request, f"ladders/{template}.html", shared | context)
