"""One rated result: what it did and why, and the organiser's rulings on it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import clubs
from accounts.requests import PlayerRequest, visitor
from games.ladders import access, results, rulings
from games.ladders.models import Ladder
from games.matches.access import match_named
from games.matches.errors import NotFound
from games.matches.models import Match, Status
from games.matches.queries import table_for
from games.rules.errors import Refusal
from games.tournaments.queries import fixture_of
from games.web.desk.forms import ReasonForm
from games.web.ladders.forms import PlacesForm
from games.web.ladders.shared import ladder_pages
from games.web.posted import posted

_ALREADY_OUT = gettext_lazy("%(name)s (already out)")
_DONE = gettext_lazy("Done, and on record. Those affected are being told.")


@never_cache
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    result, viewer = results.of_match(match_id), visitor(request)
    if result is None:
        raise Http404
    try:
        table = table_for(match_id, viewer)
    except NotFound:
        # A rated result is public even where its table is not, unless its club hides it.
        if not clubs.may_see(match_named(match_id).club, viewer):
            raise Http404 from None
        table = None
    ladder = access.ladder_of(match_id)
    places = {change.player_key: change.place for change in result.changes}
    problem = ""
    if request.method == "POST":
        if viewer is None:
            return redirect_to_login(request.path)
        places = PlacesForm(request.POST, places.keys()).places()
        reason, now = posted(request, ReasonForm)["reason"], timezone.now()
        try:
            if "void" in request.POST:
                rulings.void(ladder.pk, match_id, viewer, reason, now)
            else:
                rulings.correct(ladder.pk, match_id, places, viewer, reason, now)
            messages.success(request, _DONE)
            return redirect("rating", match_id)
        except Refusal as refusal:
            problem = str(refusal)
    return ladder_pages.render(
        request,
        ladder,
        "ladders/rating.html",
        result=result,
        rulings=results.rulings_on(result),
        table=table,
        fixture=table and fixture_of(table, viewer),
        places=[(each.player_key, each.name, places[each.player_key]) for each in result.changes],
        problem=problem,
    )


@ladder_pages.desk_page
def award(request: PlayerRequest, ladder: Ladder, match_id: str) -> HttpResponse:
    match = Match.objects.filter(pk=match_id, rating__ladder=ladder, status=Status.PLAYING).first()
    if match is None:
        messages.error(request, _("That match is not being played on this ladder."))
        return redirect("desk_matches", ladder.slug)
    names = {
        seat.player.pk: _ALREADY_OUT % {"name": seat.player} if seat.place else seat.player.name
        for seat in match.seats.select_related("player")
        if seat.player
    }
    places, problem = PlacesForm(request.POST, names.keys()).places(), ""
    if request.method == "POST":
        try:
            reason = posted(request, ReasonForm)["reason"]
            rulings.award(ladder.pk, match_id, places, request.user, reason, timezone.now())
            messages.success(request, _DONE)
            return redirect("desk_matches", ladder.slug)
        except Refusal as refusal:
            problem = str(refusal)
    shown = [(key, name, places[key]) for key, name in names.items()]
    context = {"match": match, "places": shown, "problem": problem}
    return ladder_pages.render(request, ladder, "ladders/desk_award.html", **context)
