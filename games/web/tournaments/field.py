"""The organiser's pages about who plays."""

from datetime import datetime

from django.db.models import Count
from django.db.models.functions import Lower
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.queries import has_verified_address
from accounts.requests import PlayerRequest
from games.engine.formats.terms import MOST_STAGES
from games.engine.rosters.limits import MOST_ROWS
from games.engine.rosters.reading import Line
from games.tournaments import byes, entries, invitations, leaving, queries, roster
from games.tournaments.models import Entrant, Status, Tournament
from games.web.paging import paged
from games.web.tournaments.frame import PAGE_LENGTH, desk_page, has_acted, sent_count, show


@desk_page
def players(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    def take_back() -> None:
        key = sent_count(request, "invitation", 10**18)
        invitations.take_back(tournament.pk, key, request.user, timezone.now())

    if has_acted(request, tournament, {"take_back": (take_back, _("The link no longer works."))}):
        return redirect("tournament_field", tournament.slug)
    entrants = tournament.entrants.select_related("player").order_by(Lower("player__username"))
    entrants = entrants.annotate(missed=Count("no_shows"), gets_mail=has_verified_address("player"))
    mailed = tournament.invitations.all()
    page, offset = paged(request, max(entrants.count(), mailed.count()), PAGE_LENGTH)
    shown = slice(offset, offset + PAGE_LENGTH)
    context: dict[str, object] = {
        "entrants": entrants[shown],
        "invitations": mailed[shown],
        "page": page,
    }
    if tournament.status == Status.OPEN:
        context["entered"] = tournament.active_entrants.count()
        context["unanswered"] = queries.unanswered_invitations(tournament)
    return show(request, tournament, "desk_players", **context)


@desk_page
def player(request: PlayerRequest, tournament: Tournament, name: str) -> HttpResponse:
    them = Player.objects.named(name)
    if them is None or (entrant := entries.entrant_of(tournament, them)) is None:
        raise Http404
    key, by, now = tournament.pk, request.user, timezone.now()
    reason = request.POST.get("reason", "")

    def stage() -> int:
        return sent_count(request, "stage", MOST_STAGES)

    def seed() -> None:
        wanted = sent_count(request, "seed", MOST_ROWS) if request.POST.get("seed") else None
        entries.set_seed(key, them, wanted, by, now)

    def enter() -> None:
        roster.take(key, [Line(1, them.pk, "", None)], False, by, reason, now)

    acts = {
        "seed": (seed, _("%(name)s’s seed is saved.") % {"name": them}),
        "enter": (enter, _("%(name)s’s name is down.") % {"name": them}),
        "let_back": (
            lambda: entries.let_back(key, them, by, reason, now),
            _("%(name)s is back in.") % {"name": them},
        ),
        "withdraw": (
            lambda: leaving.withdraw(key, them, by, reason, now),
            _("%(name)s is withdrawn.") % {"name": them},
        ),
        "disqualify": (
            lambda: leaving.disqualify(key, them, by, reason, now),
            _("%(name)s is out.") % {"name": them},
        ),
        "bye": (
            lambda: byes.grant(key, them, stage(), by, reason, now),
            _("%(name)s has the bye.") % {"name": them},
        ),
        "no_bye": (
            lambda: byes.take_back(key, them, stage(), by, now),
            _("%(name)s will play.") % {"name": them},
        ),
    }
    if has_acted(request, tournament, acts):
        return redirect("tournament_field", tournament.slug)
    ahead = byes.stages_ahead(tournament)
    return show(
        request,
        tournament,
        "desk_player",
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
