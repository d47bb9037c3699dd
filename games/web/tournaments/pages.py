"""The public pages."""

from statistics import mode

from django.http import Http404, HttpRequest
from django.utils import timezone

from accounts import audit
from accounts.requests import visitor
from games.engine.formats import bracket as brackets
from games.engine.formats.event import Format
from games.engine.formats.standings import explain
from games.ladders.trophies import TROPHIES
from games.tournaments import seeding, snapshot
from games.tournaments.models import Entrant, Status, Tournament
from games.tournaments.sheets import sheets_of
from games.web.paging import paged
from games.web.table_requests import sent_number
from games.web.tournaments import grids
from games.web.tournaments.brackets import parts_of
from games.web.tournaments.frame import PAGE_LENGTH, Content, live_page
from games.web.tournaments.your_part import part_in

_ANNOUNCEMENTS_SHOWN = 3


@live_page
def front(request: HttpRequest, tournament: Tournament) -> Content:
    so_far = snapshot.read(tournament)
    page, offset = paged(request, len(so_far.entrants), PAGE_LENGTH)
    shown = so_far.standings[offset : offset + PAGE_LENGTH]
    announced = tournament.announcements.select_related("by").order_by("-pk")
    context = {
        "so_far": so_far,
        "page": page,
        "lines": [(line, so_far.entrants[line.key]) for line in shown],
        "part": part_in(so_far, visitor(request), timezone.now()),
        "announcements": audit.with_names(announced[:_ANNOUNCEMENTS_SHOWN]),
    }
    if tournament.started_at is None:
        waiting = tournament.entrants.filter(status=Entrant.Status.WAITING)
        context["waiting"] = waiting.select_related("player")
        context["ratings"] = seeding.ratings(tournament, (line.key for line in shown))
    if tournament.status == Status.FINISHED:
        placed = (each for each in so_far.entrants.values() if each.final_place in TROPHIES)
        context["podium"] = sorted(placed, key=lambda entrant: entrant.final_place or 0)
    return "front", context


@live_page
def pairings(request: HttpRequest, tournament: Tournament) -> Content:
    """By default, of the first stage that is still being played."""
    so_far = snapshot.read(tournament)
    tables = so_far.event.tables
    stages = sorted({table.stage for table in tables})
    running = (table.stage for table in tables if table.places is None)
    stage = sent_number(request, "stage")
    if stage not in stages:
        stage = next(running, so_far.event.last_stage)
    viewer = request.user.pk
    chosen = so_far.event.tables_in(stage)
    chosen.sort(key=lambda table: (viewer not in table.players, table.bye is not None))
    page, offset = paged(request, len(chosen), PAGE_LENGTH)
    sheets = sheets_of(so_far, chosen[offset : offset + PAGE_LENGTH])
    deadlines = [sheet.deadline for sheet in sheets if sheet.deadline]
    return "pairings", {
        "stages": stages,
        "stage": stage,
        "sheets": sheets,
        "deadline": mode(deadlines) if deadlines else None,
        "page": page,
    }


@live_page
def cross_table(request: HttpRequest, tournament: Tournament) -> Content:
    so_far = snapshot.read(tournament)
    page, offset = paged(request, len(so_far.entrants), PAGE_LENGTH)
    is_square = tournament.format == Format.ROUND_ROBIN
    grid = grids.by_opponent(so_far) if is_square else grids.by_stage(so_far, offset, PAGE_LENGTH)
    return "cross_table", {"grid": grid, "is_square": is_square, "page": page}


@live_page
def bracket(request: HttpRequest, tournament: Tournament) -> Content:
    if not tournament.is_knockout:
        raise Http404
    so_far = snapshot.read(tournament)
    sheets = {sheet.table: sheet for sheet in sheets_of(so_far, so_far.event.tables)}
    sections = brackets.bracket(so_far.event) if sheets else []
    return "bracket", {
        "parts": list(parts_of(sections, tournament.table_size)),
        "sheets": sheets,
        "so_far": so_far,
    }


@live_page
def card(request: HttpRequest, tournament: Tournament, name: str) -> Content:
    """One player's results, and the sums behind their tie-breaks."""
    so_far = snapshot.read(tournament)
    by_name = {so_far.name(line.key).lower(): line for line in so_far.standings}
    if (line := by_name.get(name.lower())) is None:
        raise Http404
    level = [other for other in so_far.standings if other.points == line.points and other != line]
    return "card", {
        "so_far": so_far,
        "line": line,
        "entrant": so_far.entrants[line.key],
        "sheets": sheets_of(so_far, [t for t in so_far.event.tables if line.key in t.players]),
        "workings": explain(so_far.event, line.key) if so_far.event.tables else [],
        "level_with": [other.key for other in level],
        "shared_with": [other.key for other in level if other.place == line.place],
    }


@live_page
def log(request: HttpRequest, tournament: Tournament) -> Content:
    page, offset = paged(request, tournament.log.count(), PAGE_LENGTH)
    rows = tournament.log.select_related("by").order_by("-pk")[offset : offset + PAGE_LENGTH]
    return "log", {"lines": audit.with_names(rows), "page": page}
