"""What a player does about their own entry."""

from collections.abc import Callable
from functools import partial

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.requests import PlayerRequest, visitor
from games.matches.errors import NotFound
from games.tournaments import access, byes, entries, leaving, queries
from games.tournaments.models import LIVE
from games.web.desk.forms import ReasonForm
from games.web.desk.shared import Action
from games.web.tournaments.action_forms import ByeForm, StageForm
from games.web.tournaments.shared import tournament_pages


@never_cache
@login_required
def entry(request: PlayerRequest, slug: str) -> HttpResponse:
    tournament, player, now = tournament_pages.find(request, slug), request.user, timezone.now()

    def action(form: type[Form] | None, run: Callable[..., object], success: str) -> Action:
        return Action(form, partial(run, tournament.pk, player, now=now), success)

    actions = {
        "enter": action(None, partial(entries.enter, key=""), _("Your name is down.")),
        "check_in": action(None, entries.check_in, _("You are checked in.")),
        "leave": action(ReasonForm, leaving.leave, _("You are out of it.")),
        "bye": action(ByeForm, byes.request, _("The bye is yours.")),
        "no_bye": action(StageForm, partial(byes.take_back, by=player), _("You will play.")),
    }
    if tournament_pages.run_pressed(request, tournament, actions):
        return redirect(tournament)
    entrant, ahead = entries.entrant_of(tournament, player), byes.stages_ahead(tournament)
    if entrant is None or entrant.has_left or tournament.status not in LIVE:
        return redirect(tournament)
    return tournament_pages.render(
        request,
        tournament,
        "tournaments/entry.html",
        entrant=entrant,
        on_request=byes.on_request(tournament, entrant, ahead),
        coming_byes=[each for each in entrant.bye_stages if each in ahead],
    )


@never_cache
def invitation(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """Opening the link does nothing, since mail programs open links too."""
    player = visitor(request)
    try:
        tournament = access.named(slug, player, key)
    except NotFound:
        raise Http404 from None
    if request.method == "POST":
        if player is None:
            return redirect_to_login(request.path)
        enter = partial(entries.enter, tournament.pk, player, key, timezone.now())
        if tournament_pages.run_pressed(
            request, tournament, {"enter": Action(None, enter, _("Your name is down."))}
        ):
            return redirect(tournament)
    is_open = tournament.invitations.filter(key=key).exists()
    return tournament_pages.render(
        request, tournament, "tournaments/invitation.html", is_open=is_open, here=request.path
    )


@never_cache
@login_required
def next_match(request: PlayerRequest, slug: str) -> HttpResponse:
    """A link that is the same for every player, for an organiser to pass round."""
    tournament = tournament_pages.find(request, slug)
    matches = queries.running_matches(tournament, request.user)
    return redirect("table", matches[0].id) if matches else redirect(tournament)
