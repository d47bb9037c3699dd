"""What every page of a ladder starts and ends with."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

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


def found_to_run(request: HttpRequest, slug: str) -> Ladder:
    ladder = found(slug)
    if not access.runs(visitor(request), ladder):
        raise PermissionDenied
    return ladder


def show(request: HttpRequest, ladder: Ladder, template: str, **context: object) -> HttpResponse:
    shared = {"ladder": ladder, "you_run_it": access.runs(visitor(request), ladder)}
    return render(request, f"ladders/{template}.html", shared | context)
