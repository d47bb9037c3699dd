from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.requests import PlayerRequest
from games import clocks, strategies
from games.lobby.actions import TablePlan, open_table
from games.rules.catalogue import PRESETS
from games.rules.errors import Refusal
from games.web.forms import NewTableForm

# Nobody is kept waiting, so a newcomer gets all the time that there is.
_BOT_CLOCK = clocks.LONGEST_CLOCK


@login_required
def new_table(request: PlayerRequest) -> HttpResponse:
    form = NewTableForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        try:
            return redirect("table", open_table(request.user, form.plan(), timezone.now()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    # The game's key goes separately: a template would call the class to look it up.
    presets = [(key, preset, preset.game.key) for key, preset in PRESETS.items()]
    return render(request, "lobby/new_table.html", {"form": form, "presets": presets})


@login_required
def play_bot(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")  # Where signing in leads, if the session had ended.
    preset = PRESETS.get(request.POST.get("preset", ""))
    if preset is None:
        raise Http404
    plan = TablePlan(
        preset.game(preset.rules, 2), _BOT_CLOCK, private=True, bots=[strategies.DEFAULT_LEVEL]
    )
    try:
        return redirect("table", open_table(request.user, plan, timezone.now()))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
