"""The organiser's pages about who plays."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.contrib import messages
from django.db.models import Count
from django.db.models.functions import Lower
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.queries import has_verified_address
from accounts.requests import PlayerRequest
from games.clubs import repeats, schedule, whole_club
from games.clubs.models import Call
from games.engine.rosters.entries import RosterEntry
from games.rules.errors import Refusal
from games.tournaments import byes, entries, invitations, leaving, queries, roster
from games.tournaments.models import Entrant, Status, Tournament
from games.web.desk.forms import ReasonForm
from games.web.desk.shared import Action, offset_of
from games.web.posted import posted
from games.web.tournaments.action_forms import (
    ByeForm,
    InvitationKeyForm,
    NewRosterForm,
    SeedForm,
    StageForm,
)
from games.web.tournaments.club_forms import WholeClubForm
from games.web.tournaments.shared import tournament_pages


@tournament_pages.desk_page
def players(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    def take_back(invitation: int) -> None:
        invitations.take_back(tournament.pk, invitation, request.user, timezone.now())

    action = Action(InvitationKeyForm, take_back, _("The link no longer works."))
    if tournament_pages.run_pressed(request, tournament, {"take_back": action}):
        return redirect("tournament_field", tournament.slug)
    entrants = tournament.entrants.select_related("player").order_by(Lower("player__username"))
    entrants = entrants.annotate(missed=Count("no_shows"), gets_mail=has_verified_address("player"))
    mailed = tournament.invitations.all()
    # One pager serves both lists.
    page = tournament_pages.paginate(request, range(max(entrants.count(), mailed.count())))
    shown = slice(offset_of(page), page.end_index())
    context: dict[str, object] = {
        "entrants": entrants[shown],
        "invitations": mailed[shown],
        "page": page,
        "form": NewRosterForm(),
    }
    if tournament.status == Status.OPEN:
        context["entered"] = tournament.active_entrants.count()
        context["unanswered"] = queries.unanswered_invitations(tournament)
    if tournament.club_id and (repeat := repeats.repeat_of(tournament)):
        is_latest = repeat.latest_id == tournament.pk
        context |= {"repeat": repeat, "call_time": is_latest and schedule.call_time(repeat)}
    return tournament_pages.render(request, tournament, "tournaments/desk_players.html", **context)


@require_POST
@tournament_pages.desk_page
def call_club(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    try:
        only_invite = posted(request, WholeClubForm)["call"] == Call.INVITE
        called = whole_club.call(tournament.pk, only_invite, request.user, timezone.now())
        messages.success(request, called.in_words())
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("tournament_field", tournament.slug)


@tournament_pages.desk_page
def player(request: PlayerRequest, tournament: Tournament, name: str) -> HttpResponse:
    them = Player.objects.named(name)
    if them is None or (entrant := entries.entrant_of(tournament, them)) is None:
        raise Http404
    key, by, now = tournament.pk, request.user, timezone.now()

    def action(form: type[Form], run: Callable[..., object], success: str) -> Action:
        return Action(form, partial(run, key, them, by=by, now=now), success % {"name": them})

    def enter(reason: str) -> None:
        roster.take(key, [RosterEntry(1, them.pk, "", None)], False, by, reason, now)

    actions = {
        "enter": Action(ReasonForm, enter, _("%(name)s’s name is down.") % {"name": them}),
        "seed": action(SeedForm, entries.set_seed, _("%(name)s’s seed is saved.")),
        "let_back": action(ReasonForm, entries.let_back, _("%(name)s is back in.")),
        "withdraw": action(ReasonForm, leaving.withdraw, _("%(name)s is withdrawn.")),
        "disqualify": action(ReasonForm, leaving.disqualify, _("%(name)s is out.")),
        "bye": action(ByeForm, byes.grant, _("%(name)s has the bye.")),
        "no_bye": action(StageForm, byes.take_back, _("%(name)s will play.")),
    }
    if tournament_pages.run_pressed(request, tournament, actions):
        return redirect("tournament_field", tournament.slug)
    ahead = byes.stages_ahead(tournament)
    return tournament_pages.render(
        request,
        tournament,
        "tournaments/desk_player.html",
        entrant=entrant,
        last_table=queries.last_table_of(entrant),
        may_enter=_way_in(tournament, entrant, now),
        on_request=byes.on_offer(tournament, entrant, ahead),
        coming_byes=[each for each in entrant.bye_stages if each in ahead],
    )


def _way_in(tournament: Tournament, entrant: Entrant, now: datetime) -> str:
    """The label of the button that enters them, if it would do anything."""
    if entrant.has_left:
        return ""
    is_entered = entrant.status == Entrant.Status.ENTERED
    if tournament.status == Status.PLAYING:
        return "" if is_entered else _("Enter them late")
    if not is_entered and entrant.status != Entrant.Status.WAITING:
        return _("Enter them")
    return (
        _("Check them in") if tournament.is_checking_in(now) and not entrant.has_checked_in else ""
    )
