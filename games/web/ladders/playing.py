"""Joining a ladder, and getting matches on it."""

from collections.abc import Callable
from functools import wraps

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
from games.lobby.actions import open_table
from games.rules.catalogue import PRESETS
from games.rules.errors import Refusal
from games.web.ladders.forms import ChallengeForm
from games.web.ladders.frame import found, show
from games.web.table_requests import sent, sent_number


def _then_back(
    action: Callable[[PlayerRequest, Ladder], str],
) -> Callable[[PlayerRequest, str], HttpResponse]:
    """Runs the action, and shows the ladder with what it answered, or with its refusal."""

    @wraps(action)
    def view(request: PlayerRequest, slug: str) -> HttpResponse:
        ladder = found(slug)
        if request.method == "POST":
            try:
                messages.success(request, action(request, ladder))
            except Refusal as refusal:
                messages.error(request, str(refusal))
        return redirect(ladder)

    return login_required(view)


@_then_back
def join(request: PlayerRequest, ladder: Ladder) -> str:
    members.join(ladder.pk, request.user, timezone.now())
    return _("You have joined %(ladder)s.") % {"ladder": ladder}


@_then_back
def leave(request: PlayerRequest, ladder: Ladder) -> str:
    player_actions.leave_ladder(ladder.pk, request.user, timezone.now())
    return _("You are off %(ladder)s. Your rating is kept, and running matches still count.") % {
        "ladder": ladder
    }


@_then_back
def keep_going(request: PlayerRequest, ladder: Ladder) -> str:
    if "stop" in request.POST:
        seeks.stop(ladder.pk, request.user)
        return _("No more matches will be drawn for you.")
    wanted, seats, clock = (sent_number(request, name) for name in ("wanted", "seats", "clock"))
    seeks.keep_going(ladder.pk, request.user, wanted, seats, clock, timezone.now())
    return _("You will be seated as soon as there are players to match.")


@login_required
def challenge(request: PlayerRequest, slug: str) -> HttpResponse:
    """A club's terms are fixed. The site's own ladders leave them to the usual form."""
    ladder, name = found(slug), sent(request, "name")
    if not ladder.is_club:
        preset = next(key for key, each in PRESETS.items() if each.game.key == ladder.game)
        against = {"opponents": "name", "name": name} if name else {"opponents": "lobby"}
        choices = urlencode({"preset": preset, "rated": "on", **against})
        return redirect(f"{reverse('new_table')}?{choices}")
    form = ChallengeForm(ladder, request.POST or None, name)
    if form.is_valid():
        try:
            return redirect("table", open_table(request.user, form.plan(), timezone.now()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return show(request, ladder, "challenge", form=form)
