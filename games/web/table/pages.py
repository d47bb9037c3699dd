"""Shows a table: as a whole page, or as just the regions that an open page lacks."""

from datetime import datetime
from functools import cache, partial
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import visitor
from games.engine.clocks import HOUR
from games.ladders import stakes
from games.matches import chat, orders, presence
from games.matches.errors import NotFound
from games.matches.models import Status
from games.matches.progress import progress_of
from games.matches.queries import offers_at, own_offer, table_for
from games.matches.seat_view import MatchView, latest_view
from games.matches.table_view import TableView
from games.notifications.wording import how_offer_ended
from games.tournaments.queries import fixture_of
from games.web.htmx import go_to
from games.web.table import clock_notes, picker, screen_reader, stamps
from games.web.table_requests import remember_seat, shut_out, table_key, table_url

# A long chat would be most of the page's weight, and of its Tab stops.
_LINES_AT_FIRST = 30
_TAUNTS = (gettext_lazy("Really?"), gettext_lazy("Try me"), gettext_lazy("Nice one"))


class PageState(forms.Form):
    """What an open page shows, so that its answer can leave out the rest."""

    stamp = forms.CharField(required=False)
    order_stamp = forms.CharField(required=False)
    bids_stamp = forms.CharField(required=False)
    about_stamp = forms.CharField(required=False)
    # The last round that has ended.
    last_round = forms.IntegerField(required=False, min_value=0)
    # The last line of talk.
    after = forms.IntegerField(required=False)


@never_cache
@require_safe
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    may_be_a_player = visitor(request) is None and not table_key(request)
    if may_be_a_player and request.GET.get("from") == "notice":
        return redirect_to_login(request.path)
    try:
        return whole_page(request, match_id)
    except NotFound:
        # Either answer is the same for a private table as for none.
        return redirect_to_login(request.path) if may_be_a_player else shut_out(request)


@never_cache
@require_safe
def updates(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        return changed_regions(request, match_id)
    except NotFound:
        return go_to(request, table_url(request, match_id))


@never_cache
@require_safe
def check_mark(request: HttpRequest, match_id: str) -> HttpResponse:
    """Tells a page with no socket whether to refresh. A wrong mark learns nothing of the table."""
    progress = progress_of([match_id]).get(match_id)
    holds = progress and constant_time_compare(progress.mark, request.GET.get("shown", ""))
    return HttpResponse(status=HTTPStatus.NO_CONTENT if holds else HTTPStatus.RESET_CONTENT)


def whole_page(request: HttpRequest, match_id: str, **extra: object) -> HttpResponse:
    context = _context(request, match_id) | {"taunts": _TAUNTS} | extra
    wants_all_talk = request.GET.get("talk") == "all"
    context["talk_is_open"] = wants_all_talk or "chat_problem" in extra
    if not wants_all_talk and len(context["lines"]) > _LINES_AT_FIRST:
        context |= {"lines": context["lines"][-_LINES_AT_FIRST:], "has_earlier_talk": True}
    return remember_seat(render(request, "table/page.html", context), context["table"])


def changed_regions(request: HttpRequest, match_id: str, problem: str = "") -> HttpResponse:
    """Leaves a region alone unless it changed, so that nothing moves under a thumb."""
    context = _context(request, match_id)
    context |= stamps.regions_behind(context["shown"], context)
    context["is_answer"] = request.method == "POST" or "say" in request.GET
    context["problem"] = problem or context["problem"]
    return render(request, "table/updates.html", context)


def _context(request: HttpRequest, match_id: str) -> dict[str, Any]:
    if (progress := progress_of([match_id]).get(match_id)) is None:
        raise NotFound
    view = latest_view(match_id, visitor(request), table_key(request))
    shown, now = _shown(request), timezone.now()
    surroundings = _surroundings(request, view.table, now)
    return {
        "shown": shown,
        "mark": progress.at(view.table.version).mark,
        **surroundings,
        **stamps.of(view, surroundings, now),
        **_talk(request, view.table, shown["after"] or 0),
        **_play(request, view, now),
    }


def _shown(request: HttpRequest) -> dict[str, Any]:
    """A value that makes no sense is left out, and that part of the page is sent afresh."""
    form = PageState(request.POST or request.GET)
    form.full_clean()
    return dict.fromkeys(form.fields, "") | form.cleaned_data


def _surroundings(request: HttpRequest, table: TableView, now: datetime) -> dict[str, Any]:
    offers = offers_at(table.id) if table.status == Status.PLAYING else []
    own = own_offer(offers, table, now)
    offer = next((offer for offer in offers if offer.stands_at(now)), None)
    return {
        "key": table_key(request),
        "here": table_url(request, table.id),
        "offer": offer,
        "proposer": offer and table.seats[offer.agreed[0]],
        "offer_ended": how_offer_ended(own) if own and not own.stands_at(now) else "",
        "rematch": _live_rematch(request, table),
        "present": presence.present_names(table.id, now),
        # Called only by what shows them, which an update of a match in play does not.
        "stakes": cache(partial(stakes.at, table, visitor(request))),
        "fixture": cache(partial(fixture_of, table, visitor(request))),
    }


def _talk(request: HttpRequest, table: TableView, last_shown: int) -> dict[str, Any]:
    lines, you, seen_at = chat.lines(table.id, visitor(request)), table.your_seat, table.seen_at
    return {
        "lines": [line for line in lines if line.id > last_shown],
        "remark": lines[-1] if lines else None,
        "unread": [
            line
            for line in lines
            if you and line.author != you.name and (seen_at is None or line.at > seen_at)
        ],
    }


def _play(request: HttpRequest, view: MatchView, now: datetime) -> dict[str, Any]:
    table, player = view.table, visitor(request)
    choosing, problem = picker.as_asked(view, request.GET)
    is_against_bots = sum(not seat.is_site_bot for seat in table.seats) == 1
    return {
        "view": view,
        "table": table,
        "offers_orders": table.seconds_per_move >= HOUR,
        "order_will_answer": player and partial(orders.will_answer, table, player),
        "is_against_bots": is_against_bots,
        "clock": clock_notes.describe(table, now),
        "picker": choosing,
        "problem": problem,
        "news": partial(screen_reader.of, view),
        "is_early": _is_early(view),
    }


def _is_early(view: MatchView) -> bool:
    """In the first round, and until the viewer has moved."""
    if view.round is None or view.round.seat is None:
        return False
    return view.round.round_number == 1 or not view.round.seats[view.round.seat].has_moved


def _live_rematch(request: HttpRequest, table: TableView) -> TableView | None:
    if table.rematch_id is None:
        return None
    try:
        rematch = table_for(table.rematch_id, visitor(request))
    except NotFound:
        return None
    return None if rematch.ended_at else rematch
