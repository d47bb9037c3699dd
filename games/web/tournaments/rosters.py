"""The organiser's page that previews a roster, and then takes it in."""

from collections import Counter
from dataclasses import astuple
from functools import partial

from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.requests import PlayerRequest
from games.engine.rosters.errors import BadRoster
from games.engine.rosters.lines import BadRows, Line
from games.engine.rosters.reading import read_roster
from games.limits import rates
from games.matches.errors import InvalidInput
from games.rules.errors import Refusal
from games.tournaments import roster
from games.tournaments.directory import SitePlayers
from games.tournaments.models import Status, Tournament
from games.tournaments.roster import Fate
from games.web.rate_limits import limited
from games.web.tournaments.frame import desk_page, has_acted, show

_SALT = "roster"
_FATE_NAMES = {
    Fate.ENTERED: gettext_lazy("To be entered"),
    Fate.WAITING: gettext_lazy("For the waiting list"),
    Fate.INVITED: gettext_lazy("To be invited"),
    Fate.ALREADY_IN: gettext_lazy("Already in"),
    Fate.ALREADY_WAITING: gettext_lazy("Already waiting"),
    Fate.ALREADY_INVITED: gettext_lazy("Already invited"),
    Fate.PASSED_OVER: gettext_lazy("Passed over, as withdrawn or disqualified"),
}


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
        if has_acted(request, tournament, {"take": (take, _("The players are added."))}):
            return redirect("tournament_field", tournament.slug)
        outcomes = roster.preview(key, lines, only_invite, by, now)
    except Refusal as refusal:
        sound = refusal.sound_lines if isinstance(refusal, BadRows) else []
        return show(
            request,
            tournament,
            "desk_roster",
            problems=refusal.problems if isinstance(refusal, BadRoster) else [str(refusal)],
            sound_count=len(sound),
            lines=_signed(sound),
            only_invite=only_invite,
        )
    return show(
        request,
        tournament,
        "desk_roster",
        outcomes=outcomes,
        counts=Counter(outcome.fate for outcome in outcomes).most_common(),
        lines=_signed(lines),
        only_invite=only_invite,
        fate_names=_FATE_NAMES,
        doubts=sum(outcome.has_other_address for outcome in outcomes),
        has_seeds=tournament.status == Status.OPEN and any(line.seed for line in lines),
        has_newcomers=any(not outcome.name for outcome in outcomes),
    )


def _signed(lines: list[Line]) -> str:
    return signing.dumps([astuple(line) for line in lines], salt=_SALT, compress=True)


def _lines(request: PlayerRequest) -> list[Line]:
    if "lines" in request.POST:
        try:
            return [Line(*each) for each in signing.loads(request.POST["lines"], salt=_SALT)]
        except signing.BadSignature:
            raise InvalidInput(
                _("That preview is no longer valid. Send the roster again.")
            ) from None
    upload, pasted = request.FILES.get("file"), request.POST.get("pasted", "")
    if bool(upload) == bool(pasted.strip()):
        raise InvalidInput(_("Choose a file or paste a list, one or the other."))
    return read_roster(upload.read() if upload else pasted.encode(), SitePlayers())
