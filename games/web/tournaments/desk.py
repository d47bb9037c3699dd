"""The organiser's front desk, the review of pairings, and who else runs it."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.requests import PlayerRequest
from games.engine import clocks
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
from games.web.tournaments.frame import (
    PAGE_LENGTH,
    desk_page,
    has_acted,
    sent_count,
    sent_player,
    show,
)

_UNITS = {"days": clocks.DAY, "hours": clocks.HOUR, "minutes": clocks.MINUTE}
_UNIT_NAMES = {
    "days": gettext_lazy("days"),
    "hours": gettext_lazy("hours"),
    "minutes": gettext_lazy("minutes"),
}
_MOST_UNITS = 999


@desk_page
def front(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now, sent = tournament.pk, request.user, timezone.now(), request.POST
    reason, text = sent.get("reason", ""), sent.get("text", "")

    def extend() -> None:
        unit = _UNITS.get(sent.get("unit", ""), clocks.DAY)
        seconds = sent_count(request, "count", _MOST_UNITS) * unit
        timing.extend(key, seconds, sent.get("digest", ""), by, reason, now)

    acts = {
        "start": (lambda: starting.start(key, by, now), _("It has started.")),
        "announce": (
            lambda: organising.announce(key, text, by, now),
            _("The announcement is sent."),
        ),
        "nudge": (lambda: timing.nudge(tournament, sent.getlist("match"), by, now), _("Nudged.")),
        "extend": (extend, _("The deadline has moved.")),
        "pause": (lambda: timing.pause(key, by, reason, now), _("Every clock is paused.")),
        "resume": (lambda: timing.resume(key, by, reason, now), _("The clocks run again.")),
        "cancel": (lambda: ending.cancel(key, by, reason, now), _("It is cancelled.")),
    }
    if has_acted(request, tournament, acts):
        return redirect("tournament_desk", tournament.slug)
    holdups, running = queries.holdups(tournament, PAGE_LENGTH, now)
    deadlines = [each.bout.pairing.deadline for each in holdups if each.bout.pairing]
    context = {
        "holdups": holdups,
        "running": running,
        "deadline": min(filter(None, deadlines), default=None),
        "deadline_digest": timing.digest_of_deadline(tournament),
        "drafts": list(tournament.drafts),
        "units": _UNIT_NAMES,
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
            "estimate": None if objection else length.estimate(tournament, len(field)),
        }
    return show(request, tournament, "desk_front", stamp="always", **context)


@desk_page
def review(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now = tournament.pk, request.user, timezone.now()

    def swap() -> None:
        one, other = sent_player(request, "one"), sent_player(request, "other")
        stages.swap(key, one, other, by, request.POST.get("reason", ""), now)

    def publish() -> None:
        stages.publish(key, request.POST.get("digest", ""), by, now)

    acts = {"swap": (swap, _("Swapped.")), "publish": (publish, _("The pairings are published."))}
    if has_acted(request, tournament, acts):
        return redirect("tournament_review", tournament.slug)
    if not (drafts := list(tournament.drafts)):
        return redirect("tournament_desk", tournament.slug)
    so_far = snapshot.read(tournament, with_drafts=True)
    tables = so_far.event.tables_in(drafts[0].number)
    published = tuple(table for table in so_far.event.tables if table.stage < drafts[0].number)
    before_it = standings(replace(so_far.event, tables=published))
    return show(
        request,
        tournament,
        "desk_review",
        drafts=drafts,
        digest=stages.digest_of_drafts(tournament),
        sheets=sheets_of(so_far, tables),
        rematches=[table for table in tables if is_rematch(so_far.event, table)],
        scores={line.key: line.points for line in before_it},
        names=sorted((so_far.name(key) for each in tables for key in each.players), key=str.lower),
    )


@desk_page
def organisers(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    key, by, now = tournament.pk, request.user, timezone.now()

    def add() -> None:
        organising.add_co_organiser(key, sent_player(request, "helper"), by, now)

    def remove() -> None:
        organising.remove_co_organiser(key, sent_player(request, "helper"), by, now)

    acts = {"add": (add, _("They can now run it with you.")), "remove": (remove, _("Removed."))}
    if has_acted(request, tournament, acts):
        is_still_in = access.runs(by, tournament)
        return redirect("tournament_organisers" if is_still_in else "tournament", tournament.slug)
    return show(request, tournament, "desk_organisers", you_own_it=access.owns(by, tournament))
