"""The organiser's front desk, the review of pairings, and who else runs it."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.requests import PlayerRequest
from games.engine.formats.pairing import is_rematch
from games.engine.formats.standings import standings
from games.tournaments import (
    access,
    ending,
    length,
    organising,
    queries,
    snapshot,
    stages,
    starting,
    timing,
)
from games.tournaments.models import Status, Tournament
from games.tournaments.sheets import sheets_of
from games.web.desk.forms import AnnouncementForm, ReasonForm, TakeDownForm
from games.web.desk.shared import Action
from games.web.tournaments.action_forms import (
    UNIT_NAMES,
    UNIT_SECONDS,
    CoOrganiserForm,
    DigestForm,
    ExtensionForm,
    NudgeForm,
    SwapForm,
)
from games.web.tournaments.shared import tournament_pages


@tournament_pages.desk_page
def front(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now = tournament.pk, request.user, timezone.now()

    def extend(count: int, unit: str, digest: str, reason: str) -> None:
        timing.extend(key, count * UNIT_SECONDS[unit or "days"], digest, by, reason, now)

    actions = {
        "start": Action(None, lambda: starting.start(key, by, now), _("It has started.")),
        "announce": Action(
            AnnouncementForm,
            lambda text: organising.announce(key, text, by, now),
            _("The announcement is sent."),
        ),
        "take_down": Action(
            TakeDownForm,
            partial(organising.take_down, key, by=by, now=now),
            _("The announcement is taken down, and goes to nobody else."),
        ),
        "nudge": Action(
            NudgeForm, lambda match: timing.nudge(tournament, match, by, now), _("Nudged.")
        ),
        "extend": Action(ExtensionForm, extend, _("The deadline has moved.")),
        "pause": Action(
            ReasonForm, partial(timing.pause, key, by, now=now), _("Every clock is paused.")
        ),
        "resume": Action(
            ReasonForm, partial(timing.resume, key, by, now=now), _("The clocks run again.")
        ),
        "cancel": Action(
            ReasonForm, partial(ending.cancel, key, by, now=now), _("It is cancelled.")
        ),
    }
    if tournament_pages.run_pressed(request, tournament, actions):
        return redirect("tournament_desk", tournament.slug)
    holdups, running = queries.holdups(tournament, tournament_pages.page_length, now)
    deadlines = [
        each.pairing_match.pairing.deadline for each in holdups if each.pairing_match.pairing
    ]
    context = {
        "holdups": holdups,
        "running": running,
        "deadline": min(filter(None, deadlines), default=None),
        "deadline_digest": timing.digest_of_deadline(tournament),
        "drafts": list(tournament.drafts),
        "units": UNIT_NAMES,
    }
    if tournament.status == Status.OPEN:
        entered = tournament.active_entrants
        field = starting.starters(tournament, now)
        objection = starting.why_not_start(tournament, field)
        context |= {
            "starters": len(field),
            "is_checking_in": tournament.is_checking_in(now),
            "objection": objection,
            "missing": entered.filter(has_checked_in=False).select_related("player"),
            "unanswered": queries.unanswered_invitations(tournament),
            "estimate": None if objection else length.for_field(tournament, field, now),
        }
    elif tournament.status == Status.PLAYING:
        context["estimate"] = length.for_field(tournament, list(tournament.active_entrants), now)
    return tournament_pages.render(
        request, tournament, "tournaments/desk_front.html", stamp="always", **context
    )


@tournament_pages.desk_page
def review(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now = tournament.pk, request.user, timezone.now()
    actions = {
        "swap": Action(SwapForm, partial(stages.swap, key, by=by, now=now), _("Swapped.")),
        "publish": Action(
            DigestForm,
            lambda digest: stages.publish(key, digest, by, now),
            _("The pairings are published."),
        ),
    }
    if tournament_pages.run_pressed(request, tournament, actions):
        return redirect("tournament_review", tournament.slug)
    if not (drafts := list(tournament.drafts)):
        return redirect("tournament_desk", tournament.slug)
    so_far = snapshot.read(tournament, with_drafts=True)
    tables = so_far.event.tables_in(drafts[0].number)
    published = tuple(table for table in so_far.event.tables if table.stage < drafts[0].number)
    before_it = standings(replace(so_far.event, tables=published))
    return tournament_pages.render(
        request,
        tournament,
        "tournaments/desk_review.html",
        drafts=drafts,
        digest=stages.digest_of_drafts(tournament),
        sheets=sheets_of(so_far, tables),
        rematches=[table for table in tables if is_rematch(so_far.event, table)],
        scores={line.key: line.points for line in before_it},
        names=sorted((so_far.name(key) for each in tables for key in each.players), key=str.lower),
    )


@tournament_pages.desk_page
def organisers(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now = tournament.pk, request.user, timezone.now()
    actions = {
        "add": Action(
            CoOrganiserForm,
            lambda helper: organising.add_co_organiser(key, helper, by, now),
            _("They can now run it with you."),
        ),
        "remove": Action(
            CoOrganiserForm,
            lambda helper: organising.remove_co_organiser(key, helper, by, now),
            _("Removed."),
        ),
    }
    if tournament_pages.run_pressed(request, tournament, actions):
        is_still_in = access.runs(by, tournament)
        return redirect("tournament_organisers" if is_still_in else "tournament", tournament.slug)
    return tournament_pages.render(
        request,
        tournament,
        "tournaments/desk_organisers.html",
        you_own_it=access.owns(by, tournament),
    )
