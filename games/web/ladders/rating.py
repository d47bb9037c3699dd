"""One rated result: what it did and why, and the organiser's rulings on it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.requests import visitor
from games.ladders import access, results, rulings
from games.ladders.models import Ladder
from games.matches.errors import NotFound
from games.matches.queries import table_for
from games.rules.errors import Refusal
from games.web.ladders.frame import show
from games.web.table_requests import sent, sent_number


@never_cache
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    result, viewer = results.of_match(match_id), visitor(request)
    if result is None:
        raise Http404
    ladder = access.ladder_of(match_id)
    places = {change.member_key: change.place for change in result.changes}
    problem = ""
    if request.method == "POST":
        if viewer is None:
            return redirect_to_login(request.path)
        places = _places_given(request, list(places))
        try:
            _rule(request, ladder, match_id, places, viewer)
            messages.success(request, _("Done, and on record. Those affected are being told."))
            return redirect("rating", match_id)
        except Refusal as refusal:
            problem = str(refusal)
    return show(
        request,
        ladder,
        "rating",
        result=result,
        rulings=results.rulings_on(result),
        may_watch=_may_watch(match_id, viewer),
        places=[(change, places[change.member_key]) for change in result.changes],
        problem=problem,
        reason=sent(request, "reason"),
    )


def _places_given(request: HttpRequest, members: list[int]) -> dict[int, int]:
    """A table of two names its winner, since one changed number would quietly make a draw."""
    winner = sent(request, "winner")
    if winner in ("draw", *map(str, members)):
        return {key: 1 if winner in ("draw", str(key)) else 2 for key in members}
    return {key: sent_number(request, f"place_{key}") for key in members}


def _rule(
    request: HttpRequest, ladder: Ladder, match_id: str, places: dict[int, int], by: Player
) -> None:
    reason, now = sent(request, "reason"), timezone.now()
    if "void" in request.POST:
        rulings.void(ladder.pk, match_id, by, reason, now)
    else:
        rulings.correct(ladder.pk, match_id, places, by, reason, now)


def _may_watch(match_id: str, viewer: Player | None) -> bool:
    try:
        table_for(match_id, viewer)
    except NotFound:
        return False
    return True
