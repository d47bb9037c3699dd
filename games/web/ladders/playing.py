"""Joining a ladder, and getting matches on it."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts.requests import PlayerRequest
from games import player_actions
from games.ladders import members, seeks
from games.ladders.models import Ladder
from games.lobby import searches
from games.lobby.actions import open_table
from games.rules.catalogue import PRESETS
from games.rules.errors import Refusal
from games.web.desk.forms import refusal_shown_on
from games.web.desk.shared import Action
from games.web.ladders.forms import ChallengeForm, KeepGoingForm, SearcherForm
from games.web.ladders.shared import ladder_pages
from games.web.posted import posted


@login_required
def join(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    run = partial(members.join, ladder.pk, request.user, timezone.now())
    success = _("You have joined %(ladder)s.") % {"ladder": ladder}
    return _run_and_go_back(request, ladder, Action(None, run, success))


@login_required
def leave(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    run = partial(player_actions.leave_ladder, ladder.pk, request.user, timezone.now())
    success = _("You are off %(ladder)s. Your rating is kept, and running matches still count.")
    return _run_and_go_back(request, ladder, Action(None, run, success % {"ladder": ladder}))


@login_required
def keep_going(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)

    def seek(wanted: int, seats: int, clock: int) -> None:
        seeks.keep_going(ladder.pk, request.user, wanted, seats, clock, timezone.now())

    if "stop" in request.POST:
        stop = partial(seeks.stop, ladder.pk, request.user)
        action = Action(None, stop, _("The ladder will find you no more matches."))
    else:
        success = _("Your match starts as soon as the ladder finds you opponents.")
        action = Action(KeepGoingForm, seek, success)
    return _run_and_go_back(request, ladder, action)


def _run_and_go_back(request: PlayerRequest, ladder: Ladder, action: Action) -> HttpResponse:
    if request.method == "POST":
        ladder_pages.run(request, ladder, action)
    return redirect(ladder)


@login_required
def play_searcher(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = ladder_pages.find(request, slug)
    if request.method == "POST":
        try:
            searcher = posted(request, SearcherForm)["player"]
            return redirect("table", searches.play(ladder, request.user, searcher, timezone.now()))
        except Refusal as refusal:
            messages.error(request, str(refusal))
    return redirect("lobby")


@login_required
def challenge(request: PlayerRequest, slug: str) -> HttpResponse:
    """A club's terms are fixed. The site's own ladders leave them to the usual form."""
    ladder, name = ladder_pages.find(request, slug), request.GET.get("name", "")
    if ladder.is_the_sites:
        preset = next(key for key, each in PRESETS.items() if each.game.key == ladder.game)
        against = {"opponents": "name", "name": name} if name else {"opponents": "lobby"}
        choices = urlencode({"preset": preset, "rated": "on", **against})
        return redirect(f"{reverse('new_table')}?{choices}")
    form = ChallengeForm(ladder, request.POST or None, name)
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect("table", open_table(request.user, form.plan(), timezone.now()))
    return ladder_pages.render(request, ladder, "ladders/challenge.html", form=form)
