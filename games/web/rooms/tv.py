"""A room on a shared screen. It is drawn for nobody, so it holds no hand whoever is signed in."""

from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.requests import visitor
from games.matches import parties
from games.matches.models import Match
from games.matches.progress import progress_of
from games.matches.seat_view import spectators_view
from games.rooms import queries, score
from games.rooms.models import Room
from games.web import qr
from games.web.htmx import go_to, is_htmx
from games.web.rooms.finding import at_a_room
from games.web.table import regions
from games.web.table.stack import Stack
from liars.lib.digests import digest

# Locking a room keeps new screens out. With this cookie, one that is on carries on for a while.
_PASS = "tv"
_PASS_AGE = timedelta(hours=12)
_RESULT_SECONDS = 12
_SECONDS_AT_EACH_TABLE = 30
# The score and the people are read again this often, even if the table stands still.
_FRESH_SECONDS = 5


class Shown(forms.Form):
    """What the screen shows. A value that makes no sense is left out."""

    table = forms.CharField(required=False)
    moment = forms.CharField(required=False)
    stamp = forms.CharField(required=False)
    last_round = forms.IntegerField(required=False, min_value=0)


class Onward(NamedTuple):
    """Where the screen goes next, after so many seconds without a showdown."""

    url: str
    seconds: int


@never_cache
@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    response = _screen(request, code)
    # A pass shows that the code was once a room's.
    if response.status_code == HTTPStatus.NOT_FOUND and _pass_for(request, code):
        return render(request, "rooms/find.html", {"for_tv": True}, status=HTTPStatus.NOT_FOUND)
    return response


@at_a_room
def _screen(request: HttpRequest, room: Room) -> HttpResponse:
    """Also answers the open page, when it asks for changes."""
    if room.is_locked and not _may_watch_locked(request, room):
        if is_htmx(request):
            return HttpResponseClientRefresh()
        why = _("This room is locked. Ask its host to unlock it until this screen is on.")
        return render(request, "rooms/shut.html", {"problem": why}, status=HTTPStatus.FORBIDDEN)
    now, path = timezone.now(), reverse("room_tv", args=[room.code])
    if request.path != path:
        return go_to(request, path)
    form = Shown(request.GET)
    form.full_clean()
    shown = dict.fromkeys(form.fields, "") | form.cleaned_data
    if is_htmx(request):
        return _updates(request, room, shown, now)
    match = _match_of(room, shown["table"]) or queries.in_play(room).first()
    response = render(request, "rooms/tv.html", _context(request, room, match, now))
    if not room.is_locked:
        # Not translated: a cookie's attribute.
        scope: dict[str, Any] = {"path": path, "httponly": True, "samesite": "Lax"}
        response.set_signed_cookie(_PASS, str(room.pk), room.code, max_age=_PASS_AGE, **scope)
    return response


def _pass_for(request: HttpRequest, code: str) -> str | None:
    return request.get_signed_cookie(_PASS, None, code, _PASS_AGE)


def _may_watch_locked(request: HttpRequest, room: Room) -> bool:
    has_pass = _pass_for(request, room.code) == str(room.pk)
    return has_pass or parties.includes(room.party_id, visitor(request))


def _updates(
    request: HttpRequest, room: Room, shown: dict[str, Any], now: datetime
) -> HttpResponse:
    match = _match_of(room, shown["table"])
    if shown["moment"] == _moment(room, match, now):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = _context(request, room, match, now)
    last_round, last_shown = context.get("last_round", 0), shown["last_round"] or 0
    if (shown["table"] and not match) or last_shown > last_round:
        # A backup has been restored.
        return HttpResponseClientRefresh()
    context["redraw_play"] = match and shown["stamp"] != context["stamp"]
    context["new_rounds"] = range(last_shown + 1, last_round + 1)
    return render(request, "rooms/tv_updates.html", context)


def _match_of(room: Room, match_id: str) -> Match | None:
    return Match.objects.filter(party=room.party_id, pk=match_id).first() if match_id else None


def _moment(room: Room, match: Match | None, now: datetime) -> str:
    return digest(match and match.version, room.dealt_at, int(now.timestamp()) // _FRESH_SECONDS)


def _context(
    request: HttpRequest, room: Room, match: Match | None, now: datetime
) -> dict[str, Any]:
    in_play = list(queries.in_play(room).values_list("pk", flat=True))
    link = qr.reachable_url(request, room.path)
    found = {
        "room": room,
        "link": link.partition("://")[2].removesuffix(room.code),
        "qr": qr.svg(link),
        "is_unreachable": bool(qr.why_unreachable(link)),
        "moment": _moment(room, match, now),
        "score": score.score_of(room, now).tonight,
        "onward": _onward(room, match, in_play),
    }
    if match is None:
        return found | {"members": queries.members(room, now)}
    around = regions.Surroundings.read(progress_of([match.pk])[match.pk], now)
    if len(in_play) > 1 and match.pk in in_play:
        found |= {"table_number": in_play.index(match.pk) + 1, "table_count": len(in_play)}
    view = spectators_view(match)
    return found | regions.context(view, Stack.of(view), None, around)


def _onward(room: Room, match: Match | None, in_play: list[str]) -> Onward | None:
    """Split tables take it in turns."""
    path = reverse("room_tv", args=[room.code])
    others = [key for key in in_play if match is None or key != match.pk]
    following = [key for key in others if match and key > match.pk] or others
    url = f"{path}?table={following[0]}" if following else path
    if match is None or (room.dealt_at and room.dealt_at > match.created_at):
        return Onward(url, 0) if match or following else None
    if match.ended_at:
        return Onward(url, _RESULT_SECONDS)
    return Onward(url, _SECONDS_AT_EACH_TABLE) if following else None
