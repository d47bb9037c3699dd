from contextlib import suppress
from typing import Annotated, Any

from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Router, Status
from pydantic import BaseModel, Field

from accounts.models import Club, Player
from games.api.common import TokenRequest, answers, ladder_to_play_on, refuse_a_body
from games.api.schemas import Body
from games.clubs import access as club_access
from games.engine.formats.event import Format, TieBreak
from games.engine.rosters import reading
from games.engine.rosters.columns import Role
from games.engine.rosters.errors import Ambiguous, BadRoster
from games.matches.errors import InvalidInput, NotFound
from games.matches.reasons import short_line
from games.rules.phrasing import capitalised, one_line, quoted
from games.tournaments import access, director, organising, roster, snapshot, stages, starting
from games.tournaments.reports import Report, report_of
from games.tournaments.roster import SitePlayers

router = Router()
_FIELDS = {"stages": "stage_count", "seconds_per_stage": "stage_seconds"}
_RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


class NewTournament(Body):
    name: str
    game: str = Field(examples=["poker", "duel"])
    format: Format = Field(strict=False)
    seconds_per_move: int
    # Not translated: the schema.
    stages: int | None = Field(None, description="Of a Swiss. By default, to suit the field.")
    table_size: int = 2
    rules: dict[str, Any] = {}
    ladder: str | None = None
    club: str | None = None
    cycles: int = 1
    all_at_once: bool = False
    best_of: int = 1
    tiebreaks: list[Annotated[TieBreak, Field(strict=False)]] | None = None
    by_invitation: bool = False
    reviews_pairings: bool = False
    seconds_per_stage: int | None = None


class SkippedRow(BaseModel):
    row: int
    reason: str


class Roster(BaseModel):
    entered: list[str]
    waiting: list[str]
    # Not translated: the schema.
    passed_over: list[str] = Field(description="Withdrawn or disqualified, and left so.")
    invited: list[str]
    skipped: list[SkippedRow]


@router.post("/tournaments", response=answers(Report, 201))
def create_tournament(request: TokenRequest, body: NewTournament) -> Status[Report]:
    chosen = {_FIELDS.get(name, name): value for name, value in body if value is not None}
    chosen["name"] = one_line(body.name)
    if body.ladder is not None:
        ladder = chosen["ladder"] = ladder_to_play_on(body.ladder, request.auth)
        if ladder.game == body.game:
            chosen["rules"] = ladder.rules | body.rules
    if body.club is not None:
        chosen["club"] = _club_named(body.club, request.auth)
    tournament = organising.create(request.auth, chosen, timezone.now())
    return Status(201, get_tournament(request, tournament.slug))


def _club_named(slug: str, player: Player) -> Club:
    """One that is hidden answers as one that does not exist."""
    with suppress(NotFound):
        return club_access.named(slug, player)
    raise InvalidInput(_("There is no club called %(name)s.") % {"name": quoted(slug)})


@router.get("/tournaments/{slug}", response=answers(Report))
def get_tournament(request: TokenRequest, slug: str) -> Report:
    return report_of(snapshot.read(access.named(slug, request.auth)))


@router.post("/tournaments/{slug}/roster", response=answers(Roster), openapi_extra=_RAW_BODY)
def enter_roster(
    request: TokenRequest,
    slug: str,
    reason: str = "",
    username_column: str = "",
    address_column: str = "",
    seed_column: str = "",
    sheet: str = "",
) -> Roster:
    """After the start its players are late entries, and `reason` goes in the log.

    A column is named by its heading or by its number from 1, and 0 says that there is none.
    """
    tournament, now = access.named(slug, request.auth), timezone.now()
    access.check_runs(request.auth, tournament, now)
    asked = {Role.USERNAME: username_column, Role.ADDRESS: address_column, Role.SEED: seed_column}
    named = {role: name for role, name in asked.items() if name}
    try:
        lines = reading.Roster(request.body, SitePlayers(), sheet, named).sound_lines()
    except Ambiguous as doubt:
        advice = _("Say which with the parameter %(name)s.") % {"name": doubt.choice}
        raise BadRoster(*doubt.problems, *([advice] if doubt.choice else [])) from None
    entries = [line.entry for line in lines if line.entry]
    reason = short_line(reason) or _("Listed in a roster.")
    outcomes = roster.take(tournament.pk, entries, False, request.auth, reason, now)
    director.advance(tournament.pk, timezone.now)
    waits = (roster.Fate.WAITING, roster.Fate.ALREADY_WAITING)
    plays = (roster.Fate.ENTERED, roster.Fate.ALREADY_IN)
    return Roster(
        entered=[each.name for each in outcomes if each.fate in plays],
        passed_over=[each.name for each in outcomes if each.fate == roster.Fate.PASSED_OVER],
        waiting=[each.name for each in outcomes if each.fate in waits],
        invited=[each.line.address for each in outcomes if not each.name],
        skipped=[
            SkippedRow(row=line.row.number, reason=capitalised(line.reason))
            for line in lines
            if not line.entry
        ],
    )


@router.post("/tournaments/{slug}/start", response=answers(Report))
def start_tournament(request: TokenRequest, slug: str) -> Report:
    refuse_a_body(request)
    tournament = access.named(slug, request.auth)
    starting.start(tournament.pk, request.auth, timezone.now())
    director.advance(tournament.pk, timezone.now)
    return get_tournament(request, slug)


@router.post("/tournaments/{slug}/publish", response=answers(Report))
def publish_pairings(request: TokenRequest, slug: str) -> Report:
    """The stage that awaits review, as it stands."""
    refuse_a_body(request)
    tournament = access.named(slug, request.auth)
    stages.publish(tournament.pk, None, request.auth, timezone.now())
    director.advance(tournament.pk, timezone.now)
    return get_tournament(request, slug)
