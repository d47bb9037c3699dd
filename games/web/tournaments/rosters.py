"""The organiser's page that previews a roster, and then takes it in."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.requests import PlayerRequest
from games.engine.rosters.errors import BadRoster
from games.limits import rates
from games.rules.errors import Refusal
from games.tournaments import roster
from games.tournaments.models import Status, Tournament
from games.web.desk.forms import ReasonForm
from games.web.desk.roster_lines import context_of
from games.web.desk.roster_preview import Preview
from games.web.desk.shared import Action
from games.web.rate_limits import limited
from games.web.tournaments.action_forms import NewRosterForm
from games.web.tournaments.shared import tournament_pages


@tournament_pages.desk_page
@limited(rates.ROSTERS)
def import_roster(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    """Shows what a roster would do, until the organiser confirms just what was shown."""
    if request.method != "POST":
        return redirect("tournament_field", tournament.slug)
    key, by, now = tournament.pk, request.user, timezone.now()
    is_sent_back, only_invite = "preview" in request.POST, "only_invite" in request.POST
    form = NewRosterForm(request.POST, request.FILES)
    if is_sent_back:
        form = NewRosterForm(initial={"only_invite": only_invite})
    show = partial(
        tournament_pages.render, request, tournament, "tournaments/desk_roster.html", form=form
    )
    if not is_sent_back and not form.is_valid():
        return show()
    try:
        preview = (
            Preview.sent_back(request.POST) if is_sent_back else Preview.of_upload(form.content())
        )
    except Refusal as refusal:
        return show(problems=[str(refusal)])

    if preview.entries and preview.is_as_promised:
        take = partial(roster.take, key, preview.entries, only_invite, by, now=now)
        action = Action(ReasonForm, take, _("The players are added."))
        if tournament_pages.run_pressed(request, tournament, {"take": action}):
            return redirect("tournament_field", tournament.slug)
    try:
        outcomes, problems = roster.preview(key, preview.entries, only_invite, by, now), []
    except Refusal as refusal:
        outcomes = []
        problems = refusal.first_problems() if isinstance(refusal, BadRoster) else [str(refusal)]
    shown = context_of(preview, outcomes, has_seeding=tournament.status == Status.OPEN)
    has_changed = "act" in request.POST and not preview.is_as_promised
    return show(problems=problems, has_changed=has_changed, **shown)
