"""Opens a round that has ended, and notes which of them a player has seen."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import PlayerRequest
from games.matches import past_rounds
from games.matches.errors import NotFound
from games.matches.seen import note_rounds_seen
from games.matches.table_view import TableView
from games.web.htmx import is_htmx
from games.web.posted import posted
from games.web.table.actions import at_the_table
from games.web.table_requests import not_found, table_key, table_url, visible_table


class RoundForm(forms.Form):
    round = forms.IntegerField(label=gettext_lazy("Round"), min_value=0)


@never_cache
@require_safe
def past_round(request: HttpRequest, match_id: str, number: str) -> HttpResponse:
    """To lay over an open table's felt, or else as a page of its own."""
    try:
        table = visible_table(request, match_id)
    except NotFound:
        return not_found(request)
    wanted = int(number)
    rounds = {past.result_number: past for past in past_rounds.between(table, wanted, wanted + 1)}
    if wanted not in rounds:
        return not_found(request)
    context = {
        "table": table,
        "key": table_key(request),
        "here": table_url(request, match_id),
        "past": rounds[wanted],
        "later": rounds.get(wanted + 1),
        "occasion": "opened" if is_htmx(request) else "alone",
    }
    template = "table/round.html" if is_htmx(request) else "table/round_page.html"
    return render(request, template, context)


@at_the_table
def seen(request: PlayerRequest, table: TableView) -> HttpResponse | None:
    round_number = min(posted(request, RoundForm)["round"], table.rounds_ended)
    note_rounds_seen(table.id, request.user, round_number)
    # The page's script has already cleared the felt, and needs nothing drawn.
    is_brief = request.headers.get("Prefer") == "return=minimal"
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_brief else None
