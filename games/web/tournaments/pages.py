"""The public pages and files."""

from itertools import groupby
from operator import attrgetter
from statistics import mode

from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.requests import visitor
from games.engine.formats import bracket as brackets
from games.engine.formats.event import Format
from games.engine.formats.standings import explain
from games.engine.rosters.writing import csv_bytes
from games.ladders.trophies import TROPHIES
from games.limits import rates
from games.notifications import announcements
from games.tournaments import queries, reports, seeding, snapshot
from games.tournaments.models import Entrant, Status, Tournament
from games.tournaments.sheets import sheets_of
from games.web.rate_limits import limited
from games.web.tournaments import grids
from games.web.tournaments.action_forms import (
    StageForm,
)
from games.web.tournaments.brackets import parts_of
from games.web.tournaments.shared import Content, live_page, tournament_pages
from games.web.tournaments.standings import standings_of
from games.web.tournaments.your_part import part_in

_ANNOUNCEMENTS_SHOWN = 3
_INDEX_LENGTH = 50
_SECTION_TITLES = (
    pgettext_lazy("tournaments", "Yours"),
    pgettext_lazy("tournaments", "Open for entry"),
    pgettext_lazy("tournaments", "Being played"),
    pgettext_lazy("tournaments", "Over"),
)
_CSV_ROWS = {"standings": reports.standings_rows, "results": reports.results_rows}
_LEFT_OUT_OF_JSON = {"standings": "stages", "results": "standings"}


@live_page
def front(request: HttpRequest, tournament: Tournament) -> Content:
    standings = standings_of(tournament)
    so_far = standings.so_far
    page = tournament_pages.paginate(request, so_far.standings)
    announced = announcements.standing(tournament)
    context = {
        "so_far": so_far,
        "page": page,
        "part": part_in(tournament, so_far, visitor(request), timezone.now()),
        "announcements": audit.with_names(announced[:_ANNOUNCEMENTS_SHOWN]),
    }
    if tournament.started_at is None:
        waiting = tournament.entrants.filter(status=Entrant.Status.WAITING)
        context["lines"] = [(line, so_far.entrants[line.key]) for line in page]
        context["waiting"] = waiting.select_related("player")
        context["ratings"] = seeding.ratings(tournament, (line.key for line in page))
    else:
        context["tiebreaks"] = standings.tiebreaks
        context["rows"] = standings.rows(page, request.user.pk)
    if tournament.status == Status.FINISHED:
        placed = (each for each in so_far.entrants.values() if each.final_place in TROPHIES)
        context["podium"] = sorted(placed, key=lambda entrant: entrant.final_place or 0)
    return "tournaments/front.html", context


@live_page
def pairings(request: HttpRequest, tournament: Tournament) -> Content:
    """By default, of the first stage that is still being played."""
    so_far = snapshot.read(tournament)
    tables = so_far.event.tables
    stages = sorted({table.stage for table in tables})
    running = (table.stage for table in tables if table.places is None)
    asked = StageForm(request.GET)
    stage = asked.cleaned_data["stage"] if asked.is_valid() else 0
    if stage not in stages:
        stage = next(running, so_far.event.last_stage)
    viewer = request.user.pk
    chosen = so_far.event.tables_in(stage)
    chosen.sort(key=lambda table: (viewer not in table.players, table.bye is not None))
    page = tournament_pages.paginate(request, chosen)
    sheets = sheets_of(so_far, list(page))
    deadlines = [sheet.deadline for sheet in sheets if sheet.deadline]
    return "tournaments/pairings.html", {
        "stages": stages,
        "stage": stage,
        "sheets": sheets,
        "deadline": mode(deadlines) if deadlines else None,
        "page": page,
    }


@live_page
def cross_table(request: HttpRequest, tournament: Tournament) -> Content:
    so_far = snapshot.read(tournament)
    page = tournament_pages.paginate(request, so_far.standings)
    is_square = tournament.format == Format.ROUND_ROBIN
    grid = grids.by_opponent(so_far) if is_square else grids.by_stage(so_far, list(page))
    return "tournaments/cross_table.html", {"grid": grid, "is_square": is_square, "page": page}


@live_page
def bracket(request: HttpRequest, tournament: Tournament) -> Content:
    if not tournament.is_knockout:
        raise Http404
    so_far = snapshot.read(tournament)
    sheets = {sheet.table: sheet for sheet in sheets_of(so_far, so_far.event.tables)}
    sections = brackets.bracket(so_far.event) if sheets else []
    return "tournaments/bracket.html", {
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
    return "tournaments/card.html", {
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
    return "desk/log.html", tournament_pages.log_page(request, tournament.log)


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = visitor(request)
    is_own = queries.of_player(viewer) if viewer else Q(pk=None)
    section = Case(
        When(is_own, then=0),
        When(status=Status.OPEN, then=1),
        When(status=Status.PLAYING, then=2),
        default=3,
    )
    tournaments = queries.listing(viewer).annotate(section=section).order_by("section", "-pk")
    page = Paginator(tournaments, _INDEX_LENGTH).get_page(request.GET.get("page"))
    shown = groupby(page, attrgetter("section"))
    context = {
        "sections": [(_SECTION_TITLES[number], list(rows)) for number, rows in shown],
        "page": page,
    }
    return render(request, "tournaments/index.html", context)


@require_safe
@limited(rates.EXPORTS)
def export(request: HttpRequest, slug: str, part: str, kind: str) -> HttpResponse:
    so_far = snapshot.read(tournament_pages.find(request, slug))
    # Not translated: a header.
    headers = {"Content-Disposition": f'attachment; filename="{slug}-{part}.{kind}"'}
    if kind == "csv":
        table = csv_bytes(_CSV_ROWS[part](so_far))
        return HttpResponse(table, content_type="text/csv; charset=utf-8", headers=headers)
    report = reports.report_of(so_far).model_dump(mode="json", exclude={_LEFT_OUT_OF_JSON[part]})
    return JsonResponse(report, headers=headers, json_dumps_params={"indent": 1})
