"""One rated result: what it did and why, and the organiser's rulings on it."""

from collections.abc import Callable, Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.requests import PlayerRequest, visitor
from games.ladders import access, results, rulings
from games.matches.errors import NotFound
from games.matches.models import Seat, Status
from games.matches.queries import table_for
from games.rules.errors import Refusal
from games.tournaments.queries import fixture_of
from games.web.ladders.frame import found_to_run, show
from games.web.table_requests import sent, sent_number


@never_cache
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    result, viewer = results.of_match(match_id), visitor(request)
    if result is None:
        raise Http404
    ladder = access.ladder_of(match_id)
    places = {change.player_key: change.place for change in result.changes}
    problem = ""
    if request.method == "POST":
        if viewer is None:
            return redirect_to_login(request.path)
        places = _places_given(request, list(places))
        grounds = viewer, sent(request, "reason"), timezone.now()
        if "void" in request.POST:
            problem = _refusal_of(request, lambda: rulings.void(ladder.pk, match_id, *grounds))
        else:
            problem = _refusal_of(
                request, lambda: rulings.correct(ladder.pk, match_id, places, *grounds)
            )
        if not problem:
            return redirect("rating", match_id)
    try:
        table = table_for(match_id, viewer)
    except NotFound:
        table = None
    return show(
        request,
        ladder,
        "rating",
        result=result,
        rulings=results.rulings_on(result),
        table=table,
        fixture=table and fixture_of(table, viewer),
        places=[(each.player_key, each.name, places[each.player_key]) for each in result.changes],
        problem=problem,
    )


@never_cache
@login_required
def award(request: PlayerRequest, slug: str, match_id: str) -> HttpResponse:
    ladder = found_to_run(request, slug)
    seats = Seat.objects.filter(
        match=match_id, match__rating__ladder=ladder, match__status=Status.PLAYING
    )
    if not (players := Player.objects.filter(seats__in=seats).order_by("seats__number")):
        messages.error(request, _("That match is not being played on this ladder."))
        return redirect("desk_matches", slug)
    places, problem = _places_given(request, [player.pk for player in players]), ""
    if request.method == "POST":
        grounds = request.user, sent(request, "reason"), timezone.now()
        problem = _refusal_of(request, lambda: rulings.award(ladder.pk, match_id, places, *grounds))
        if not problem:
            return redirect("desk_matches", slug)
    shown = [(player.pk, player.name, places[player.pk]) for player in players]
    return show(request, ladder, "desk_award", places=shown, problem=problem)


def _places_given(request: HttpRequest, players: Sequence[int]) -> dict[int, int]:
    """A table of two names its winner, since one changed number would quietly make a draw."""
    winner = sent(request, "winner")
    if winner in ("draw", *map(str, players)):
        return {key: 1 if winner in ("draw", str(key)) else 2 for key in players}
    return {key: sent_number(request, f"place_{key}") for key in players}


def _refusal_of(request: HttpRequest, rule: Callable[[], None]) -> str:
    """Makes the ruling, or says why it could not."""
    try:
        rule()
    except Refusal as refusal:
        return str(refusal)
    messages.success(request, _("Done, and on record. Those affected are being told."))
    return ""
