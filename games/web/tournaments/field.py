"""The organiser's pages about who plays."""

from collections import Counter
from dataclasses import astuple
from datetime import datetime
from functools import partial

from django.core import signing
from django.db.models import Count
from django.db.models.functions import Lower
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.models import Player
from accounts.queries import has_verified_address
from accounts.requests import PlayerRequest
from games.formats.terms import MOST_STAGES
from games.matches.errors import InvalidInput
from games.rosters.errors import BadRoster
from games.rosters.limits import MOST_ROWS
from games.rosters.reading import Line, read_roster
from games.rules.errors import Refusal
from games.throttle import rates
from games.tournaments import byes, entries, invitations, leaving, roster
from games.tournaments.directory import SitePlayers
from games.tournaments.models import Entrant, Status, Tournament
from games.web.costly import limited
from games.web.paging import paged
from games.web.tournaments.frame import PAGE_LENGTH, desk_page, has_acted, sent_count, show

_SALT = "roster"


@desk_page
def players(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    def take_back() -> None:
        key = sent_count(request, "invitation", 10**18)
        invitations.take_back(tournament.pk, key, request.user, timezone.now())

    if has_acted(request, tournament, {"take_back": (take_back, "The link no longer works.")}):
        return redirect("tournament_field", tournament.slug)
    entrants = tournament.entrants.select_related("player").order_by(Lower("player__username"))
    entrants = entrants.annotate(missed=Count("no_shows"), gets_mail=has_verified_address("player"))
    mailed = tournament.invitations.all()
    page, offset = paged(request, max(entrants.count(), mailed.count()), PAGE_LENGTH)
    shown = slice(offset, offset + PAGE_LENGTH)
    context = {"entrants": entrants[shown], "invitations": mailed[shown], "page": page}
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
        "seed": (seed, f"{them}’s seed is saved."),
        "enter": (enter, f"{them}’s name is down."),
        "let_back": (lambda: entries.let_back(key, them, by, reason, now), f"{them} is back in."),
        "withdraw": (lambda: leaving.withdraw(key, them, by, reason, now), f"{them} is withdrawn."),
        "disqualify": (lambda: leaving.disqualify(key, them, by, reason, now), f"{them} is out."),
        "bye": (lambda: byes.grant(key, them, stage(), by, reason, now), f"{them} has the bye."),
        "no_bye": (lambda: byes.take_back(key, them, stage(), by, now), f"{them} will play."),
    }
    if has_acted(request, tournament, acts):
        return redirect("tournament_field", tournament.slug)
    ahead = byes.stages_ahead(tournament)
    return show(
        request,
        tournament,
        "desk_player",
        entrant=entrant,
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
        return "" if is_entered else "Enter them late"
    if not is_entered and entrant.status != Entrant.Status.WAITING:
        return "Enter them"
    return "Check them in" if tournament.is_checking_in(now) and not entrant.has_checked_in else ""


@desk_page
@limited(rates.ROSTERS)
def import_roster(request: PlayerRequest, tournament: Tournament) -> HttpResponse:
    """Shows what a roster would do. Its lines then come back, signed, to be taken."""
    if request.method != "POST":
        return redirect("tournament_field", tournament.slug)
    key, by, now = tournament.pk, request.user, timezone.now()
    only_invite, reason = "only_invite" in request.POST, request.POST.get("reason", "")
    try:
        lines = _lines(request)
        take = partial(roster.take, key, lines, only_invite, by, reason, now)
        if has_acted(request, tournament, {"take": (take, "The roster is in.")}):
            return redirect("tournament_field", tournament.slug)
        outcomes = roster.preview(key, lines, only_invite, by, now)
    except Refusal as refusal:
        problems = refusal.problems if isinstance(refusal, BadRoster) else [str(refusal)]
        return show(request, tournament, "desk_roster", problems=problems)
    return show(
        request,
        tournament,
        "desk_roster",
        outcomes=outcomes,
        counts=Counter(outcome.fate for outcome in outcomes).most_common(),
        lines=signing.dumps([astuple(line) for line in lines], salt=_SALT, compress=True),
        only_invite=only_invite,
    )


def _lines(request: PlayerRequest) -> list[Line]:
    if "lines" in request.POST:
        try:
            return [Line(*each) for each in signing.loads(request.POST["lines"], salt=_SALT)]
        except signing.BadSignature:
            raise InvalidInput("That preview is no longer valid. Send the roster again.") from None
    upload, pasted = request.FILES.get("file"), request.POST.get("pasted", "")
    if bool(upload) == bool(pasted.strip()):
        raise InvalidInput("Choose a file or paste a list, one or the other.")
    return read_roster(upload.read() if upload else pasted.encode(), SitePlayers())
