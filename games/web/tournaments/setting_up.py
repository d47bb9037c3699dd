"""Creating or copying a tournament, and changing its settings."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.requests import PlayerRequest
from games.engine.formats import terms
from games.rules.errors import Refusal
from games.tournaments import director, length, organising
from games.tournaments.access import Outdated
from games.tournaments.models import Tournament
from games.tournaments.settings import LABELS
from games.web.desk.forms import refusal_shown_on
from games.web.tournaments.forms import TournamentForm
from games.web.tournaments.shared import tournament_pages
from liars.lib.digests import digest

_USUAL_FIELD = 16


@login_required
def create(request: PlayerRequest) -> HttpResponse:
    if not request.user.organises:
        return render(request, "tournaments/not_an_organiser.html", status=403)
    like = tournament_pages.find(request, request.GET["copy"]) if request.GET.get("copy") else None
    form = TournamentForm(request.POST or None, request.user, like, is_new=True)
    if "estimate" not in request.POST and form.is_valid():
        with refusal_shown_on(form):
            tournament = organising.create(request.user, form.chosen(), timezone.now())
            messages.success(request, _("The tournament is created. Next, add its players."))
            return redirect("tournament_field", tournament.slug)
    context = {"form": form, "like": like} | _estimate(form, request.user, like)
    return render(request, "tournaments/new.html", context)


@require_POST
@login_required
def estimate(request: PlayerRequest) -> HttpResponse:
    like = tournament_pages.find(request, request.GET["copy"]) if request.GET.get("copy") else None
    form = TournamentForm(request.POST, request.user, like, is_new=True)
    return render(request, "tournaments/estimate.html", _estimate(form, request.user, like))


@tournament_pages.desk_page
def settings(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now = tournament.pk, request.user, timezone.now()
    form = TournamentForm(request.POST or None, by, tournament, is_new=False)
    if form.is_valid():
        with refusal_shown_on(form):
            if form.cleaned_data["seen"] != _digest(tournament):
                raise Outdated(
                    _(
                        "Somebody has changed the settings since you opened this page, as"
                        " the log shows. Saving again puts yours in their place."
                    )
                )
            organising.change(key, form.chosen(), by, form.cleaned_data["reason"], now)
            director.advance(key, timezone.now)
            messages.success(request, _("Saved, and in the log."))
            return redirect("tournament_settings", tournament.slug)
    context = _estimate(form, by, tournament) if form.is_whole else {}
    return tournament_pages.render(
        request,
        tournament,
        "tournaments/desk_settings.html",
        form=form,
        like=tournament,
        seen=_digest(tournament),
        **context,
    )


def _digest(tournament: Tournament) -> str:
    return digest(*(getattr(tournament, name) for name in LABELS))


def _estimate(shown: TournamentForm, by: Player, like: Tournament | None) -> dict[str, Any]:
    """For the choices that the form shows, whatever it is to be called."""
    data = QueryDict(mutable=True)
    for field in shown:
        data[field.name] = "" if field.value() is None else str(field.value())
    data["name"], data["starts_at"] = "-", ""
    form = TournamentForm(data, by, like, is_new=True)
    if not form.is_valid():
        return {}
    try:
        planned = Tournament(**form.chosen())
        players = form.cleaned_data["expected"] or planned.cap or _USUAL_FIELD
        terms.check_terms(planned.terms)
        terms.check_field(planned.terms, players)
    except Refusal as refusal:
        return {"objection": str(refusal)}
    return {"estimate": length.estimate(planned, players)}
