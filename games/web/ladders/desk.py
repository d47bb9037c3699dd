"""The organiser's pages."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.requests import PlayerRequest
from games import player_actions
from games.ladders import organising, queries, settlement
from games.ladders import report as reporting
from games.ladders.models import Ladder
from games.rules.errors import Refusal
from games.web.desk.shared import Action
from games.web.ladders.forms import EndSeasonForm, SettingsForm
from games.web.ladders.shared import ladder_pages


@ladder_pages.desk_page
def settings(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    form = SettingsForm(request.POST or None, ladder)
    if form.is_valid():
        try:
            reason = form.cleaned_data["reason"]
            player_actions.change_ladder(
                ladder.pk, form.changes(), request.user, reason, timezone.now()
            )
            messages.success(request, _("Saved, and on record."))
            return redirect("desk", ladder.slug)
        except Refusal as refusal:
            form.refuse(refusal)
    return ladder_pages.render(request, ladder, "ladders/desk_settings.html", form=form)


@ladder_pages.desk_page
def end_season(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    if request.method != "POST":
        return redirect("desk", ladder.slug)  # Where signing in leads, if the session had ended.

    def end(season: int, reason: str) -> None:
        now = timezone.now()
        organising.end_season(ladder.pk, season, request.user, reason, now)
        # So that the next page shows the frozen table. The worker would get there too.
        settlement.catch_up(ladder.pk, now)

    success = _("Season %(number)s has ended.") % {"number": ladder.season_number}
    has_ended = ladder_pages.run(request, ladder, Action(EndSeasonForm, end, success))
    return redirect("seasons" if has_ended else "desk", ladder.slug)


@require_safe
@ladder_pages.desk_page
def members(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    """A ladder's members are its club's, so its tab leads to the club's desk."""
    if ladder.club is None:
        raise Http404
    return redirect("club_desk", ladder.club.slug)


@require_safe
@ladder_pages.desk_page
def matches(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    tables = queries.slowest_tables(ladder)
    return ladder_pages.render(request, ladder, "ladders/desk_matches.html", tables=tables)


@require_safe
@ladder_pages.desk_page
def report(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    pairs = reporting.suspicious_pairs(ladder, timezone.now())
    return ladder_pages.render(
        request, ladder, "ladders/desk_report.html", pairs=pairs, limits=reporting
    )


@require_safe
@ladder_pages.desk_page
def log(request: PlayerRequest, ladder: Ladder) -> HttpResponse:
    return ladder_pages.render(
        request, ladder, "desk/log.html", **ladder_pages.log_page(request, ladder.log)
    )
