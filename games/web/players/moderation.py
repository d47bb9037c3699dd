"""Reporting a message or a player, and the moderators' queue."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.handles import handle_of, player_at
from accounts.models import Player
from accounts.names import is_former
from accounts.reasons import LONGEST_REASON
from accounts.requests import PlayerRequest, guests_welcome
from games.matches import chat
from games.matches.errors import InvalidInput, NotFound
from games.moderation import actions, queries
from games.rules.errors import Refusal
from games.web.posted import TypedWords, posted
from games.web.table_requests import not_found, table_url, visible_table


class ReportForm(forms.Form):
    note = TypedWords()


class DecisionForm(forms.Form):
    """It names one of a reported message, a reported player, and a player to pardon."""

    message = forms.IntegerField(required=False)
    player = forms.IntegerField(required=False)
    pardon = forms.CharField(required=False)
    verdict = forms.CharField(required=False)
    days = forms.IntegerField(label=_("Days"), required=False)
    reason = TypedWords()


@never_cache
@guests_welcome
def message(request: PlayerRequest, match_id: str, message_id: str) -> HttpResponse:
    try:
        table = visible_table(request, match_id)
    except NotFound:
        return not_found(request)
    line = chat.line(table.id, request.user, int(message_id), even_muted=True)
    return _message_page(request, line, table_url(request, table.id))


@never_cache
@guests_welcome
def party_message(request: PlayerRequest, message_id: str) -> HttpResponse:
    party = request.user.parties.filter(messages=int(message_id)).first()
    if party is None:
        raise Http404
    line = chat.party_line(party.pk, request.user, int(message_id))
    return _message_page(request, line, party.address)


@never_cache
@guests_welcome
def player(request: PlayerRequest, name: str) -> HttpResponse:
    accused = player_at(name)
    if accused is None or is_former(accused.name):
        raise Http404
    problem = _report(request, partial(actions.report_player, accused))
    if problem is None:
        return redirect("profile", name)
    context = {"accused": accused, "said": queries.said_to(request.user, accused)}
    context |= _report_fields(request, problem)
    return render(request, "moderation/player.html", context)


@never_cache
@login_required
def queue(request: PlayerRequest) -> HttpResponse:
    if not request.user.moderates:
        raise PermissionDenied
    if request.method == "POST":
        try:
            _decide(request)
            messages.success(request, _("Done, and on record."))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("moderation")
    context = {
        "queue": queries.queue(),
        "players": queries.reported_players(),
        "suspended": list(queries.suspended(timezone.now())),
        "lengths": actions.SUSPENSION_DAYS,
        "longest": LONGEST_REASON,
    }
    return render(request, "moderation/queue.html", context)


def _message_page(request: PlayerRequest, line: chat.ChatLine | None, back: str) -> HttpResponse:
    if line is None:
        messages.info(request, _("That message is no longer shown."))
        return redirect(back)
    problem = _report(request, partial(actions.report, line.id))
    if problem is None:
        return redirect(back)
    handle = "" if is_former(line.author) else handle_of(line.author, line.author_id)
    context = {"line": line, "back": back, "handle": handle} | _report_fields(request, problem)
    return render(request, "moderation/message.html", context)


def _report(request: PlayerRequest, file: Callable[[Player, str, datetime], None]) -> str | None:
    """None once the report is filed. Until then, what was wrong with it, if it was sent."""
    if request.method != "POST":
        return ""
    try:
        file(request.user, posted(request, ReportForm)["note"], timezone.now())
    except Refusal as refusal:
        return str(refusal)
    messages.success(request, _("Thank you. A moderator will look at it."))
    return None


def _report_fields(request: PlayerRequest, problem: str) -> dict[str, Any]:
    note = ReportForm(request.POST)["note"].value() or ""
    return {"note": note, "longest": LONGEST_REASON, "problem": problem}


def _decide(request: PlayerRequest) -> None:
    data, moderator, now = posted(request, DecisionForm), request.user, timezone.now()
    verdict, days, reason = data["verdict"], data["days"] or 0, data["reason"]
    if data["pardon"]:
        suspended = player_at(data["pardon"])
        if suspended is None or not suspended.is_suspended(now):
            raise InvalidInput(_("Nobody of that name is suspended."))
        actions.pardon(suspended, moderator, reason)
    elif data["player"]:
        clears = "clear" in request.POST
        actions.decide_on_player(data["player"], moderator, verdict, days, clears, reason, now)
    else:
        actions.decide(data["message"], moderator, verdict, days, reason, now)
