from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.requests import visitor
from games.engine import clocks
from games.lobby import next_level
from games.lobby.actions import open_table
from games.lobby.length import Length, length_of
from games.lobby.plans import TablePlan, check_terms
from games.matches.queries import table_for
from games.rules.catalogue import PRESETS
from games.rules.errors import Refusal
from games.web.guests.entrance import entering
from games.web.lobby import given_names
from games.web.lobby.new_table_form import NewTableForm
from games.web.posted import posted
from games.web.table.seating import BotForm

# Nobody is kept waiting, so a newcomer gets all the time that there is.
_BOT_CLOCK = clocks.LONGEST_CLOCK


class BotMatchForm(BotForm):
    preset = forms.ChoiceField(label=_("Game"), choices=[(key, key) for key in PRESETS])


class NextLevelForm(forms.Form):
    after = forms.CharField(label=_("Match"))


def new_table(request: HttpRequest) -> HttpResponse:
    player, asked = visitor(request), request.POST or request.GET
    needs_account = asked.get("rated") or asked.get("opponents") == "name"
    if player is None and (needs_account or not guests.are_allowed()):
        return redirect_to_login(request.get_full_path())
    form = NewTableForm(player, request.POST or None, initial=request.GET.dict())
    if "estimate" not in request.POST and form.is_valid():
        try:
            return _open(request, form.plan(), form.cleaned_data.get("own_name", ""))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "length": _length(request, form)}
    return render(request, "lobby/new_table.html", context)


@require_POST
def estimate(request: HttpRequest) -> HttpResponse:
    length = _length(request, NewTableForm(visitor(request), request.POST))
    return render(request, "lobby/length.html", {"length": length})


def _length(request: HttpRequest, form: NewTableForm) -> Length | None:
    """For the choices that the form shows, whoever is to be invited."""
    if not form.is_bound:
        form = NewTableForm(visitor(request), {name: form[name].value() for name in form.fields})
    if set(form.errors) - {"name", "own_name", "followed", NON_FIELD_ERRORS}:
        return None
    try:
        return length_of(form.plan())
    except Refusal:
        return None


def play_bot(request: HttpRequest) -> HttpResponse:
    """A stranger is not even asked for a name."""
    if visitor(request) is None and not guests.are_allowed():
        return redirect_to_login(request.path)
    if request.method != "POST":
        return redirect("home")  # Where signing in leads, if the session had ended.
    try:
        return _open(request, _plan_against_bots(request), given_names.pick())
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


def _plan_against_bots(request: HttpRequest) -> TablePlan:
    if "after" in request.POST:
        won = table_for(posted(request, NextLevelForm)["after"], visitor(request))
        return next_level.plan_after(won)
    data = posted(request, BotMatchForm)
    preset = PRESETS[data["preset"]]
    game = preset.game(preset.rules, preset.game.seat_counts[0])
    bots = [data["level"]] * (game.seat_count - 1)
    return TablePlan(game, _BOT_CLOCK, private=True, bots=bots, coach=True)


def _open(request: HttpRequest, plan: TablePlan, strangers_name: str) -> HttpResponse:
    check_terms(plan)  # First, so that a slip spends none of the network's new guests.
    with entering(request, "" if visitor(request) else strangers_name) as host:
        return redirect("table", open_table(host, plan, timezone.now()))
