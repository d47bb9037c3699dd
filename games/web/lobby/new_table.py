from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.requests import PlayerRequest
from games.engine import clocks
from games.lobby.actions import open_table
from games.lobby.length import Length, length_of
from games.lobby.plans import TablePlan
from games.rules.catalogue import PRESETS
from games.rules.errors import Refusal
from games.web.lobby.new_table_form import NewTableForm
from games.web.posted import posted
from games.web.table.seating import BotForm

# Nobody is kept waiting, so a newcomer gets all the time that there is.
_BOT_CLOCK = clocks.LONGEST_CLOCK


class BotMatchForm(BotForm):
    preset = forms.ChoiceField(label=_("Game"), choices=[(key, key) for key in PRESETS])


@login_required
def new_table(request: PlayerRequest) -> HttpResponse:
    form = NewTableForm(request.user, request.POST or None, initial=request.GET.dict())
    if "estimate" not in request.POST and form.is_valid():
        try:
            return redirect("table", open_table(request.user, form.plan(), timezone.now()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "length": _length(request, form)}
    return render(request, "lobby/new_table.html", context)


@require_POST
@login_required
def estimate(request: PlayerRequest) -> HttpResponse:
    length = _length(request, NewTableForm(request.user, request.POST))
    return render(request, "lobby/length.html", {"length": length})


def _length(request: PlayerRequest, form: NewTableForm) -> Length | None:
    """For the choices that the form shows, whoever is to be invited."""
    if not form.is_bound:
        form = NewTableForm(request.user, {name: form[name].value() for name in form.fields})
    if set(form.errors) - {"name", "followed", NON_FIELD_ERRORS}:
        return None
    try:
        return length_of(form.plan())
    except Refusal:
        return None


@login_required
def play_bot(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")  # Where signing in leads, if the session had ended.
    try:
        data = posted(request, BotMatchForm)
        preset = PRESETS[data["preset"]]
        game = preset.game(preset.rules, preset.game.seat_counts[0])
        bots = [data["level"]] * (game.seat_count - 1)
        plan = TablePlan(game, _BOT_CLOCK, private=True, bots=bots, coach=True)
        return redirect("table", open_table(request.user, plan, timezone.now()))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
