"""The page of the desk at which a club's tournament is made to repeat, or to stop."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.requests import PlayerRequest
from games.clubs import repeats, schedule
from games.clubs.models import LONGEST_REPEAT_NAME, Period, Repeat
from games.tournaments.models import Tournament
from games.web.desk.forms import refusal_shown_on
from games.web.desk.shared import Action
from games.web.tournaments.club_forms import PlanForm
from games.web.tournaments.shared import tournament_pages


@tournament_pages.desk_page
def plan(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    if tournament.club_id is None:
        raise Http404
    by, now = request.user, timezone.now()
    stop = Action(None, lambda: repeats.stop(tournament, by, now), _("It no longer repeats."))
    if tournament_pages.run_pressed(request, tournament, {"stop": stop}):
        return redirect("tournament_repeats", tournament.slug)
    repeat = repeats.repeat_of(tournament)
    posted = request.POST if request.POST.get("act") == "save" else None
    form = PlanForm(posted, initial=_initial(tournament, repeat, now), label_suffix="")
    form.fields["next_at"].help_text = _("In %(zone)s.") % {"zone": by.time_zone}
    if form.is_valid():
        with refusal_shown_on(form):
            repeats.set_plan(tournament, repeats.Plan(**form.cleaned_data), by, now)
            messages.success(request, _("Saved, and in the club’s log."))
            return redirect("tournament_repeats", tournament.slug)
    return tournament_pages.render(
        request,
        tournament,
        "tournaments/desk_repeats.html",
        form=form,
        repeat=repeat,
        latest=repeat and repeat.latest,
        call_time=repeat and schedule.call_time(repeat),
        may_plan=clubs.organises(tournament.club_id, by),
    )


def _initial(tournament: Tournament, repeat: Repeat | None, now: datetime) -> dict[str, Any]:
    if repeat is None:
        return {"name": tournament.name[:LONGEST_REPEAT_NAME], "period": Period.MONTH}
    next_at = next(schedule.coming(repeat, now))
    return {"name": repeat.name, "period": repeat.period, "call": repeat.call, "next_at": next_at}
