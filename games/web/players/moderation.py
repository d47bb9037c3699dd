"""Reporting a message or a player, and the moderators' queue."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import NAME_PATTERN, Player
from accounts.requests import PlayerRequest
from games.matches import chat
from games.matches.errors import InvalidInput, NotFound
from games.matches.reasons import LONGEST_REASON
from games.moderation import actions, queries
from games.rules.errors import Refusal
from games.web.table_requests import not_found, sent, sent_number, table_url, visible_table


@never_cache
@login_required
def message(request: PlayerRequest, match_id: str, message_id: str) -> HttpResponse:
    try:
        table = visible_table(request, match_id)
    except NotFound:
        return not_found(request)
    line = chat.line(table.id, None, int(message_id))
    back = table_url(request, table.id)
    if line is None:
        messages.info(request, _("That message is no longer shown."))
        return redirect(back)
    problem = ""
    if request.method == "POST":
        try:
            actions.report(line.id, request.user, sent(request, "note"), timezone.now())
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(back)
        except Refusal as refusal:
            problem = str(refusal)
    context = {
        "line": line,
        "back": back,
        "note": sent(request, "note"),
        "longest": LONGEST_REASON,
        "problem": problem,
        "has_profile": NAME_PATTERN.match(line.author),
    }
    return render(request, "moderation/message.html", context)


@never_cache
@login_required
def player(request: PlayerRequest, name: str) -> HttpResponse:
    accused = Player.objects.named(name)
    if accused is None:
        raise Http404
    problem = ""
    if request.method == "POST":
        try:
            actions.report_player(accused, request.user, sent(request, "note"), timezone.now())
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect("profile", accused.username)
        except Refusal as refusal:
            problem = str(refusal)
    context = {
        "name": accused.name,
        "said": queries.said_to(request.user, accused),
        "note": sent(request, "note"),
        "longest": LONGEST_REASON,
        "problem": problem,
    }
    return render(request, "moderation/player.html", context)


@never_cache
@login_required
def queue(request: PlayerRequest) -> HttpResponse:
    if not request.user.moderates:
        raise PermissionDenied
    if request.method == "POST":
        try:
            _act(request)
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


def _act(request: PlayerRequest) -> None:
    moderator, reason, now = request.user, sent(request, "reason"), timezone.now()
    verdict, days = sent(request, "verdict"), max(0, sent_number(request, "days"))
    if "pardon" in request.POST:
        # Not by looking the name up, which finds no deleted account.
        suspended = {each.username: each for each in queries.suspended(now)}
        if sent(request, "pardon") not in suspended:
            raise InvalidInput(_("Nobody of that name is suspended."))
        actions.pardon(suspended[sent(request, "pardon")], moderator, reason)
    elif "player" in request.POST:
        key, clears = sent_number(request, "player"), "clear" in request.POST
        actions.decide_on_player(key, moderator, verdict, days, clears, reason, now)
    else:
        actions.decide(sent_number(request, "message"), moderator, verdict, days, reason, now)
