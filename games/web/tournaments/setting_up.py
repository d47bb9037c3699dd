"""Creating or copying a tournament, and changing its settings."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import clubs
from accounts.models import Club, Player
from accounts.requests import PlayerRequest
from games.clubs import repeats
from games.clubs.queries import run_by
from games.engine.formats import terms
from games.rules.errors import Refusal
from games.tournaments import director, length, organising
from games.tournaments.access import Outdated
from games.tournaments.models import Tournament
from games.tournaments.settings import LABELS
from games.web.clubs.shared import club_pages
from games.web.desk.forms import refusal_shown_on
from games.web.tournaments.club_forms import ForTheClubForm
from games.web.tournaments.forms import TournamentForm
from games.web.tournaments.shared import tournament_pages
from liars.lib.digests import digest

_USUAL_FIELD = 16


@login_required
def create(request: PlayerRequest) -> HttpResponse:
    by, (like, club) = request.user, _origin(request)
    if not (club or by.organises):
        return render(request, "tournaments/not_an_organiser.html", status=403)
    form = TournamentForm(request.POST or None, by, like, is_new=True, club=club)
    club_form = ForTheClubForm(request.POST or None, label_suffix=form.label_suffix)
    if "estimate" not in request.POST and form.is_valid() and club_form.is_valid():
        with refusal_shown_on(form):
            chosen, now, called = form.chosen(), timezone.now(), None
            if club:
                tournament, called = repeats.create_tournament(
                    club, chosen, by=by, now=now, **club_form.cleaned_data
                )
            else:
                tournament = organising.create(by, chosen, now)
            next_step = called.in_words() if called else _("Next, add its players.")
            messages.success(request, " ".join([_("The tournament is created."), next_step]))
            return redirect("tournament_field", tournament.slug)
    context = {"form": form, "like": like, "club": club, "club_form": club_form}
    hints = {"own_clubs": run_by(by), **_estimate(form, by, like)}
    return render(request, "tournaments/new.html", context | hints)


def _origin(request: PlayerRequest) -> tuple[Tournament | None, Club | None]:
    """The tournament to copy, and the club to make it for. A copy stays in its organiser's club."""
    like = tournament_pages.find(request, request.GET["copy"]) if request.GET.get("copy") else None
    if request.GET.get("club"):
        club = club_pages.find(request, request.GET["club"])
        if not club_pages.may_run(request, club):
            raise PermissionDenied
        return like, club
    if like and like.club and clubs.organises(like.club, request.user):
        return like, like.club
    # Without the site's role, a club's organiser can make only the club's tournaments.
    own = None if request.user.organises else run_by(request.user).first()
    return like, own if own and club_pages.may_run(request, own) else None


@require_POST
@login_required
def estimate(request: PlayerRequest) -> HttpResponse:
    like, club = _origin(request)
    form = TournamentForm(request.POST, request.user, like, is_new=True, club=club)
    return render(request, "tournaments/estimate.html", _estimate(form, request.user, like))


@tournament_pages.desk_page
def settings(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now = tournament.pk, request.user, timezone.now()
    form = TournamentForm(request.POST or None, by, tournament, is_new=False, club=tournament.club)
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
    data["name"] = "-"
    form = TournamentForm(data, by, like, is_new=True, club=shown.club)
    if not form.is_valid():
        return {}
    try:
        planned = Tournament(**form.chosen())
        players = form.cleaned_data["expected"] or planned.cap or _usual_field(planned, shown.club)
        terms.check_terms(planned.terms)
        terms.check_field(planned.terms, players)
    except Refusal as refusal:
        return {"objection": str(refusal)}
    return {"estimate": length.estimate(planned, players, timezone.now())}


def _usual_field(planned: Tournament, club: Club | None) -> int:
    """A club's members, once there are enough of them to play."""
    members = clubs.members_of(club).count() if club else 0
    if members <= (planned.stage_count or 1):
        return _USUAL_FIELD
    return min(members, terms.MOST_PLAYERS[planned.terms.format])
