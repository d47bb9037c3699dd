"""Shows a table: as a whole page, or as just the regions that an open page lacks."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import display, guests
from accounts.models import Player
from accounts.requests import PlayerRequest, visitor
from games.matches import chat
from games.matches.errors import NotFound
from games.matches.progress import progress_of
from games.matches.queries import awaiting
from games.matches.seat_view import MatchView, latest_view
from games.matches.table_view import TableView
from games.web.htmx import go_to
from games.web.table import picker, regions, room, stamps
from games.web.table.stack import Stack
from games.web.table_requests import remember_seat, shut_out, table_key, table_url

# A long chat would be most of the page's weight, and of its Tab stops.
_LINES_AT_FIRST = 30
_TAUNTS = (gettext_lazy("Really?"), gettext_lazy("Try me"), gettext_lazy("Nice one"))


class PageState(forms.Form):
    """What an open page shows, so that its answer can leave out the rest."""

    mark = forms.CharField(required=False)
    stamp = forms.CharField(required=False)
    order_stamp = forms.CharField(required=False)
    bids_stamp = forms.CharField(required=False)
    about_stamp = forms.CharField(required=False)
    # The open round that its viewer chose to look at.
    chosen = forms.CharField(required=False)
    # How many rounds have ended with a result.
    last_round = forms.IntegerField(required=False, min_value=0)
    # The last line of talk.
    after = forms.IntegerField(required=False)
    # Whether it goes along when its room deals again.
    follows = forms.BooleanField(required=False)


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
        return redirect_to_login(request.path) if may_be_a_player else shut_out(request, match_id)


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
    context: dict[str, Any] = _context(request, match_id) | {"taunts": _TAUNTS} | extra
    # Without JavaScript, each tap in the picker is a page, which must show the hand that it is for.
    context["is_choosing"] = "at" in request.GET
    wants_all_talk = request.GET.get("talk") == "all"
    context["talk_is_open"] = wants_all_talk or "chat_problem" in extra
    if not wants_all_talk and len(context["lines"]) > _LINES_AT_FIRST:
        context |= {"lines": context["lines"][-_LINES_AT_FIRST:], "has_earlier_talk": True}
    return remember_seat(render(request, "table/page.html", context), context["table"])


def changed_regions(request: HttpRequest, match_id: str, problem: str = "") -> HttpResponse:
    """Leaves a region alone unless it changed, so that nothing moves under a thumb."""
    context = _context(request, match_id)
    if (context["shown"]["last_round"] or 0) > context["last_round"]:
        # A backup has been restored, and the page would take the next showdowns for old ones.
        return HttpResponseClientRefresh()
    in_room = context["in_room"]
    is_left_behind = in_room and in_room.has_dealt_since and not context["table"].you_are_in
    if is_left_behind and context["shown"]["follows"]:
        return go_to(request, in_room.room.path)
    context |= stamps.regions_behind(context["shown"], context)
    context["is_answer"] = request.method == "POST" or "say" in request.GET
    context["problem"] = problem or context["problem"]
    return render(request, "table/updates.html", context)


def after_own_move(request: PlayerRequest, view: MatchView) -> HttpResponse | None:
    """From the view that the move left, unless the page is behind in anything else."""
    progress = progress_of([view.table.id])[view.table.id]
    was_current = _shown(request)["mark"] == progress.at(view.table.version - 1).mark
    if not (was_current and regions.can_follow_a_move(view)):
        return None
    site: dict[str, object] = {
        "csrf_token": get_token(request),
        "display": display.chosen_in(request.COOKIES),
        "waiting_turns": awaiting(request.user),
    }
    around = regions.Surroundings.read(progress, timezone.now())
    return HttpResponse(regions.after_a_move(view, request.user, around, site))


def _context(request: HttpRequest, match_id: str) -> dict[str, Any]:
    if (progress := progress_of([match_id]).get(match_id)) is None:
        raise NotFound
    viewer, key, shown = visitor(request), table_key(request), _shown(request)
    view = latest_view(match_id, viewer, key)
    # A refused standing order is shown again with the round that it was meant for.
    chosen = shown["chosen"] or request.POST.get("round", "")
    stack = Stack.of(view, request.GET.get("round", ""), chosen)
    is_at_the_move = stack and stack.is_at_the_move
    choosing, problem = picker.as_asked(view, request.GET) if is_at_the_move else (None, "")
    now = timezone.now()
    in_room = room.visit(view.table, viewer, now)
    return {
        "in_room": in_room,
        "shown": shown,
        "key": key,
        "asks_for_a_name": viewer is None and guests.are_allowed(),
        "here": table_url(request, match_id),
        "picker": choosing,
        "problem": problem,
        **regions.context(view, stack, viewer, regions.Surroundings.read(progress, now)),
        **_talk(view.table, viewer, in_room, shown["after"] or 0),
    }


def _shown(request: HttpRequest) -> dict[str, Any]:
    """A value that makes no sense is left out, and that part of the page is sent afresh."""
    form = PageState(request.POST or request.GET)
    form.full_clean()
    return dict.fromkeys(form.fields, "") | form.cleaned_data


def _talk(
    table: TableView, viewer: Player | None, in_room: room.RoomAtTable | None, last_shown: int
) -> dict[str, Any]:
    lines = chat.lines(table.id, viewer)
    remark = lines[-1] if lines else None
    if in_room and remark and remark.at < in_room.table_dealt_at:
        remark = None
    speakers = (
        seat.number for seat in table.seats if remark and seat.player_id == remark.author_id
    )
    read_at = in_room.talk_read_at if in_room else table.talk_read_at
    has_seat = table.your_seat or table.you_are_challenged
    return {
        "with_talk": True,
        "may_talk": bool(in_room if table.party_id else has_seat),
        "lines": [line for line in lines if line.id > last_shown],
        "last_line": lines[-1].id if lines else 0,
        "remark": remark,
        "speaker": next(speakers, None),
        "unread": [
            line
            for line in lines
            if viewer and (in_room or table.your_seat) and line.author_id != viewer.pk
            if read_at is None or line.at > read_at
        ],
    }
