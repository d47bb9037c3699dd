"""The organiser's page that previews a roster, and then takes it in."""

from collections import Counter
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.requests import PlayerRequest
from games.engine.rosters.entries import BadRows
from games.engine.rosters.errors import BadRoster
from games.limits import rates
from games.rules.errors import Refusal
from games.tournaments import roster
from games.tournaments.models import Status, Tournament
from games.tournaments.roster import Fate
from games.web.desk.forms import ReasonForm
from games.web.desk.shared import Action
from games.web.rate_limits import limited
from games.web.tournaments.action_forms import NewRosterForm, PreviewedRosterForm
from games.web.tournaments.shared import tournament_pages

_FATE_NAMES = {
    Fate.ENTERED: gettext_lazy("To be entered"),
    Fate.WAITING: gettext_lazy("For the waiting list"),
    Fate.INVITED: gettext_lazy("To be invited"),
    Fate.ALREADY_IN: gettext_lazy("Already in"),
    Fate.ALREADY_WAITING: gettext_lazy("Already waiting"),
    Fate.ALREADY_INVITED: gettext_lazy("Already invited"),
    Fate.PASSED_OVER: gettext_lazy("Passed over, as withdrawn or disqualified"),
}


@tournament_pages.desk_page
@limited(rates.ROSTERS)
def import_roster(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    """Shows what a roster would do. Its lines then come back, signed, to be taken."""
    if request.method != "POST":
        return redirect("tournament_field", tournament.slug)
    key, by, now = tournament.pk, request.user, timezone.now()
    is_previewed = "lines" in request.POST
    form = (PreviewedRosterForm if is_previewed else NewRosterForm)(request.POST, request.FILES)

    def show(**context: object) -> HttpResponse:
        typed = NewRosterForm(initial=form.cleaned_data) if is_previewed else form
        return tournament_pages.render(
            request, tournament, "tournaments/desk_roster.html", form=typed, **context
        )

    if not form.is_valid():
        return show(is_refused=True)
    only_invite = form.cleaned_data["only_invite"]
    try:
        lines = form.read()
        take = partial(roster.take, key, lines, only_invite, by, now=now)
        action = Action(ReasonForm, take, _("The players are added."))
        if tournament_pages.run_pressed(request, tournament, {"take": action}):
            return redirect("tournament_field", tournament.slug)
        outcomes = roster.preview(key, lines, only_invite, by, now)
    except Refusal as refusal:
        sound = refusal.sound_entries if isinstance(refusal, BadRows) else []
        return show(
            is_refused=True,
            problems=refusal.problems if isinstance(refusal, BadRoster) else [str(refusal)],
            sound_count=len(sound),
            lines=PreviewedRosterForm.sign(sound),
        )
    return show(
        outcomes=outcomes,
        counts=Counter(outcome.fate for outcome in outcomes).most_common(),
        lines=PreviewedRosterForm.sign(lines),
        fate_names=_FATE_NAMES,
        doubts=sum(outcome.has_other_address for outcome in outcomes),
        has_seeds=tournament.status == Status.OPEN and any(line.seed for line in lines),
        has_newcomers=any(not outcome.name for outcome in outcomes),
    )
