"""What every page of a tournament starts and ends with."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.requests import visitor
from games.matches.errors import InvalidInput, NotFound
from games.matches.queries import awaiting
from games.rules.errors import Refusal
from games.rules.phrasing import quoted
from games.tournaments import access, director
from games.tournaments.models import Tournament
from games.web.htmx import is_htmx
from liars.lib.digests import digest

PAGE_LENGTH = 100
View = Callable[..., HttpResponse]
# A template's name, and what it shows.
Content = tuple[str, dict[str, Any]]


def found(slug: str) -> Tournament:
    try:
        return access.named(slug)
    except NotFound:
        raise Http404 from None


def live_page(view: Callable[..., Content]) -> View:
    """A public page that keeps itself current. A poll that would change nothing gets a 204."""

    @never_cache
    @require_safe
    @wraps(view)
    def page(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
        tournament, player = found(slug), visitor(request)
        stamp = digest(tournament.version, player and awaiting(player))
        if is_htmx(request) and request.GET.get("stamp") == stamp:
            return HttpResponse(status=204)
        template, context = view(request, tournament, **more)
        return show(request, tournament, template, stamp=stamp, **context)

    return page


def desk_page(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def page(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
        tournament = found(slug)
        player = visitor(request)
        # The desk shows invitations' links, which can make accounts.
        if not (player and access.runs(player, tournament)) or player.is_suspended(timezone.now()):
            raise PermissionDenied
        return view(request, tournament, **more)

    return page


def show(
    request: HttpRequest, tournament: Tournament, template: str, **context: Any
) -> HttpResponse:
    shared = {
        "tournament": tournament,
        "you_run_it": access.runs(visitor(request), tournament),
        "frame": "tournaments/update.html" if is_htmx(request) else "base.html",
        "is_update": is_htmx(request),
    }
    return render(request, f"tournaments/{template}.html", shared | context)


def has_acted(
    request: HttpRequest,
    tournament: Tournament,
    acts: Mapping[str, tuple[Callable[[], object], str]],
) -> bool:
    """Does what the pressed button names, and says how it went.

    After a refusal the caller shows the page again, with what was typed still in it.
    """
    if (chosen := acts.get(request.POST.get("act", ""))) is None:
        return False
    act, success = chosen
    try:
        act()
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    if not is_htmx(request):
        messages.success(request, success)
    # So that the next page shows what followed. The worker would get there too.
    director.advance(tournament.pk, timezone.now)
    return True


def sent_player(request: HttpRequest, field: str) -> Player:
    name = request.POST.get(field, "").strip().removeprefix("@")
    player = Player.objects.named(name)
    if player is None or not player.is_active:
        raise InvalidInput(_("Nobody here is called %(name)s.") % {"name": quoted(name)})
    return player


def sent_count(request: HttpRequest, field: str, most: int) -> int:
    text = request.POST.get(field, "").strip()
    if not (text.isascii() and text.isdecimal() and len(text) < 19 and 0 < int(text) <= most):
        raise InvalidInput(
            _("%(typed)s is not a whole number from 1 to %(most)s.")
            % {"typed": quoted(text), "most": intcomma(most)}
        )
    return int(text)
