"""Standings and results, as files."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.engine.rosters.writing import csv_bytes
from games.limits import rates
from games.tournaments import reports, snapshot
from games.web.rate_limits import limited
from games.web.tournaments.frame import found

_ROWS = {"standings": reports.standings_rows, "results": reports.results_rows}
_LEFT_OUT = {"standings": "stages", "results": "standings"}


@require_safe
@limited(rates.EXPORTS)
def file(request: HttpRequest, slug: str, part: str, kind: str) -> HttpResponse:
    so_far = snapshot.read(found(slug))
    # Not translated: a header.
    headers = {"Content-Disposition": f'attachment; filename="{slug}-{part}.{kind}"'}
    if kind == "csv":
        table = csv_bytes(_ROWS[part](so_far))
        return HttpResponse(table, content_type="text/csv; charset=utf-8", headers=headers)
    report = reports.report_of(so_far).model_dump(mode="json", exclude={_LEFT_OUT[part]})
    return JsonResponse(report, headers=headers, json_dumps_params={"indent": 1})
