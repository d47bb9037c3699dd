"""What a player does about their own entry."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.requests import PlayerRequest, visitor
from games.engine.formats.terms import MOST_STAGES
from games.tournaments import byes, entries, leaving, queries
from games.tournaments.models import LIVE
from games.web.tournaments.frame import found, has_acted, sent_count, show


@never_cache
@login_required
def entry(request: PlayerRequest, slug: str) -> HttpResponse:
    tournament, player, now = found(slug), request.user, timezone.now()
    key, reason = tournament.pk, request.POST.get("reason", "")

    def stage() -> int:
        return sent_count(request, "stage", MOST_STAGES)

    acts = {
        "enter": (lambda: entries.enter(key, player, "", now), _("Your name is down.")),
        "check_in": (lambda: entries.check_in(key, player, now), _("You are checked in.")),
        "leave": (lambda: leaving.leave(key, player, reason, now), _("You are out of it.")),
        "bye": (lambda: byes.request(key, player, stage(), reason, now), _("The bye is yours.")),
        "no_bye": (lambda: byes.take_back(key, player, stage(), player, now), _("You will play.")),
    }
    if has_acted(request, tournament, acts):
        return redirect(tournament)
    entrant, ahead = entries.entrant_of(tournament, player), byes.stages_ahead(tournament)
    if entrant is None or entrant.has_left or tournament.status not in LIVE:
        return redirect(tournament)
    return show(
        request,
        tournament,
        "entry",
        entrant=entrant,
        on_request=byes.on_request(tournament, entrant, ahead),
        coming_byes=[each for each in entrant.bye_stages if each in ahead],
    )


@never_cache
def invitation(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """Opening the link does nothing, since mail programs open links too."""
    tournament, player = found(slug), visitor(request)
    if request.method == "POST":
        if player is None:
            return redirect_to_login(request.path)
        enter = partial(entries.enter, tournament.pk, player, key, timezone.now())
        if has_acted(request, tournament, {"enter": (enter, _("Your name is down."))}):
            return redirect(tournament)
    is_open = tournament.invitations.filter(key=key).exists()
    return show(request, tournament, "invitation", is_open=is_open, here=request.path)


@never_cache
@login_required
def next_match(request: PlayerRequest, slug: str) -> HttpResponse:
    """A link that is the same for every player, for an organiser to pass round."""
    tournament = found(slug)
    matches = queries.running_matches(tournament, request.user)
    return redirect("table", matches[0].id) if matches else redirect(tournament)
