"""Serves a review: as a page, as one round for a page that is open, or as a download."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import visitor
from games.engine.analysis.moves import review_round
from games.engine.analysis.yardsticks import YARDSTICKS
from games.limits import rates
from games.matches import seen_rounds
from games.matches.errors import NotFound
from games.matches.reviewing import table_to_review
from games.matches.table_view import TableView
from games.web.htmx import is_htmx
from games.web.rate_limits import limited
from games.web.review import export
from games.web.review.links import Links
from games.web.review.overview import overview
from games.web.review.stepper import stepper
from games.web.table_requests import not_found, table_key, table_url


@never_cache
@require_safe
@limited(rates.REVIEWS, for_a_part=rates.REVIEWED_ROUNDS)
def page(
    request: HttpRequest, match_id: str, round_number: str = "", move_number: str = "1"
) -> HttpResponse:
    try:
        table, key, may_watch = table_to_review(match_id, visitor(request), table_key(request))
    except NotFound:
        return not_found(request)
    table_link = may_watch and table_url(request, match_id)
    context: dict[str, object] = {"table": table, "game": table.game, "table_link": table_link}
    if reason := _why_no_review(table):
        return render(request, "review/none.html", context | {"reason": reason}, status=409)

    rounds = seen_rounds.outline(table)
    move_counts = {each.number: each.move_count for each in rounds}
    links = Links(match_id, move_counts, query=key and f"?key={key}")
    context |= {"links": links, "key": key, "here": request.get_full_path()}
    context["shows_luck"] = YARDSTICKS[table.game.key].LUCK_IS_FAIR
    round = _counted(round_number, most=len(rounds)) if round_number else rounds[0].number
    move = round and _counted(move_number, most=move_counts[round])
    if not move:
        return render(request, "review/no_such_move.html", context, status=404)

    [seen] = seen_rounds.read(table, [each for each in rounds if each.number == round])
    context |= stepper(table, seen, move, links)
    if is_htmx(request):
        return render(request, "review/round.html", context)
    context |= overview(table, rounds, links, is_asked_for="summary" in request.GET)
    return render(request, "review/page.html", context)


@never_cache
@require_safe
@limited(rates.REVIEWS)
def download(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        table = table_to_review(match_id, visitor(request), table_key(request)).table
    except NotFound:
        return not_found(request)
    if reason := _why_no_review(table):
        return JsonResponse({"detail": reason}, status=409)
    seen = seen_rounds.read(table, sorted(seen_rounds.outline(table)))
    rounds = [review_round(table.game, round) for round in seen]
    return JsonResponse(
        export.of_match(table, rounds),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="liars-{match_id}.json"'},
    )


def _why_no_review(table: TableView) -> str | None:
    if table.ended_at is None:
        return _("This match is not over yet. Its review will be here as soon as it ends.")
    if not table.version:
        return _("This table closed before any cards were dealt, so there is nothing to review.")
    return None


def _counted(text: str, most: int) -> int:
    """The number from 1 to `most` that the text spells, or else 0."""
    return next((number for number in range(1, most + 1) if str(number) == text), 0)
