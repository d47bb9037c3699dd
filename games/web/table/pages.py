"""Shows a table: as a whole page, or as just the regions that an open page lacks."""

from dataclasses import astuple
from functools import cache, partial
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import visitor
from games.ladders import stakes
from games.matches import chat, orders, presence
from games.matches.errors import NotFound
from games.matches.models import Status
from games.matches.queries import offers_at, own_offer, table_for
from games.matches.seat_view import MatchView, latest_view, match_view
from games.matches.table_view import TableView
from games.notifications.wording import how_offer_ended
from games.rules.errors import Refusal
from games.rules.game import Game
from games.rules.state import SeatView
from games.tournaments.queries import fixture_of
from games.web.htmx import go_to
from games.web.table import clock_notes, picker, screen_reader
from games.web.table_requests import not_found, table_key, table_url, visible_table
from liars.lib.digests import digest

# A long chat would be most of the page's weight, and of its Tab stops.
_LINES_AT_FIRST = 30


class PageState(forms.Form):
    """What an open page shows, so that its answer can leave out the rest."""

    stamp = forms.CharField(required=False)
    order_stamp = forms.CharField(required=False)
    # The last line of talk.
    after = forms.IntegerField(required=False)
    # The bid that is half picked.
    draft = forms.CharField(required=False)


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
        return redirect_to_login(request.path) if may_be_a_player else not_found(request)


@never_cache
@require_safe
def updates(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        return changed_regions(request, visible_table(request, match_id))
    except NotFound:
        return go_to(request, table_url(request, match_id))


def whole_page(request: HttpRequest, match_id: str, **extra: object) -> HttpResponse:
    view = latest_view(match_id, visitor(request), table_key(request), with_unseen=True)
    context = _surroundings(request, view.table)
    context |= _play(request, view, context) | extra
    if request.GET.get("talk") != "all" and len(context["lines"]) > _LINES_AT_FIRST:
        context |= {"lines": context["lines"][-_LINES_AT_FIRST:], "has_earlier_talk": True}
    return render(request, "table/page.html", context)


def changed_regions(request: HttpRequest, table: TableView, problem: str = "") -> HttpResponse:
    """Leaves the play alone unless it changed, so that nothing moves under a thumb."""
    context = _surroundings(request, table)
    stamp = _stamp(table, _live_rematch(request, table), context)
    is_asking = request.method == "POST" or _is_choosing(request)
    shown = context["shown"]
    if is_asking or shown["order_stamp"] != _order_stamp(table) or shown["stamp"] != stamp:
        context |= _play(request, match_view(table, visitor(request)), context)
        context["redraw_play"] = shown["stamp"] != context["stamp"]
        context["redraw_order"] = shown["order_stamp"] != context["order_stamp"]
        context["redraw_picker"] = True
        context["problem"] = problem or context["problem"]
    return render(request, "table/updates.html", context)


def _shown(request: HttpRequest) -> dict[str, Any]:
    """A value that makes no sense is left out, and that part of the page is sent afresh."""
    form = PageState(request.POST or request.GET)
    form.full_clean()
    return dict.fromkeys(form.fields, "") | form.cleaned_data


def _is_choosing(request: HttpRequest) -> bool:
    return "pick" in request.GET or "say" in request.GET


def _stamp(table: TableView, rematch: TableView | None, surroundings: dict[str, Any]) -> str:
    """Changes whenever the play region would. `version` alone ignores all but play."""
    offer, at_stake = surroundings["offer"], table.ended_at and surroundings["stakes"]()
    fixture = table.ended_at and surroundings["fixture"]()
    return digest(
        (table.version, table.status, table.you, table.seen_round),
        (table.ruling, [seat.place for seat in table.seats]),
        ([seat.name for seat in table.seats], table.awaited),
        rematch and (rematch.id, rematch.you_are_challenged),
        offer and (offer.pk, offer.agreed),
        at_stake and (at_stake.result, at_stake.ladder.awaits_replay),
        fixture and fixture.pairing_match.tournament.version,
        (table.deadline, clock_notes.notes(table, timezone.now())),
    )


def _order_stamp(table: TableView) -> str:
    """Apart from the play's, so that others' bids leave a half-typed order alone."""
    order = table.your_order and astuple(table.your_order)
    return digest(table.round_number, table.you_are_in, table.your_turn, order)


def _surroundings(request: HttpRequest, table: TableView) -> dict[str, Any]:
    lines, shown = chat.lines(table.id, visitor(request)), _shown(request)
    you, seen_at, now = table.your_seat, table.seen_at, timezone.now()
    offers = offers_at(table.id) if table.status == Status.PLAYING else []
    own = own_offer(offers, table, now)
    return {
        "table": table,
        "shown": shown,
        "key": table_key(request),
        "here": table_url(request, table.id),
        "lines": [line for line in lines if line.id > (shown["after"] or 0)],
        "last_line": lines[-1].id if lines else 0,
        "unread": [
            line
            for line in lines
            if you and line.author != you.name and (seen_at is None or line.at > seen_at)
        ],
        "offer": next((offer for offer in offers if offer.stands_at(now)), None),
        "offer_ended": how_offer_ended(own) if own and not own.stands_at(now) else "",
        # Called only by what needs it, which most polls and taps of the picker do not.
        "stakes": cache(partial(stakes.at, table, visitor(request))),
        "fixture": cache(partial(fixture_of, table, visitor(request))),
        "present": presence.present_names(table.id, now),
    }


def _play(request: HttpRequest, view: MatchView, surroundings: dict[str, Any]) -> dict[str, Any]:
    table, choosing, problem = view.table, None, ""
    if view.round and table.your_turn:
        choosing, problem = _picker(request, table.game, view.round, surroundings["shown"]["draft"])
    rematch, offer = _live_rematch(request, table), surroundings["offer"]
    player = visitor(request)
    return {
        "view": view,
        "table": table,
        "stamp": _stamp(table, rematch, surroundings),
        "order_stamp": _order_stamp(table),
        "order_will_answer": player and partial(orders.will_answer, table, player),
        "clock": clock_notes.describe(table, timezone.now()),
        "picker": choosing,
        "problem": problem,
        "rematch": rematch,
        "proposer": offer and table.seats[offer.agreed[0]],
        "news": partial(screen_reader.of, view),
        "is_early": _is_early(view),
    }


def _is_early(view: MatchView) -> bool:
    """In the first round, and until the viewer has moved."""
    if view.round is None or view.round.seat is None:
        return False
    return view.round.round_number == 1 or not view.round.seats[view.round.seat].has_moved


def _picker(
    request: HttpRequest, game: Game, round: SeatView, draft: str
) -> tuple[picker.Picker, str]:
    """The picker as the request leaves it, and why its typed words were refused, if they were."""
    if text := request.GET.get("say", "").strip():
        try:
            return picker.by_words(game, round, text), ""
        except Refusal as refusal:
            return picker.by_taps(game, round, ""), str(refusal)
    # A draft is the pick that an open page shows. It outlives updates, but not a move.
    draft = "" if "move" in request.POST else draft
    return picker.by_taps(game, round, request.GET.get("pick", draft)), ""


def _live_rematch(request: HttpRequest, table: TableView) -> TableView | None:
    try:
        rematch = table_for(table.rematch_id or "", visitor(request))
    except NotFound:
        return None
    return None if rematch.ended_at else rematch
