"""Profiles, and whom a player follows, mutes or blocks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.models import Player
from accounts.relations import Kind
from accounts.requests import PlayerRequest, visitor
from games import people as effects
from games.matches import queries, reliability, vacations
from games.web.table_requests import sent

_DONE = {
    Kind.FOLLOW: ("You follow {}.", "You no longer follow {}."),
    Kind.MUTE: ("You no longer see {}’s table talk.", "You see {}’s table talk again."),
    Kind.BLOCK: ("You have blocked {}.", "You have unblocked {}."),
}


def _named(name: str) -> Player:
    player = Player.objects.named(name)
    if player is None:
        raise Http404
    return player


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer, now = _named(name), visitor(request), timezone.now()
    finished, won = queries.record_of(player)
    context = {
        "name": player.username,
        "about": "" if player.is_suspended(now) else player.about,
        "joined": player.date_joined,
        "finished": finished,
        "won": won,
        "reliability": reliability.reliability_of(player),
        "reply_seconds": reliability.usual_reply_seconds(player),
        "vacation_end": vacations.ends_at(player, now),
        "kinds": relations.kinds_toward(viewer, player) if viewer else set(),
        "tables": queries.ended_tables(player, viewer),
    }
    return render(request, "profile.html", context)


@login_required
def relate(request: PlayerRequest, name: str) -> HttpResponse:
    other = _named(name)
    added, removed = request.POST.get("add", ""), request.POST.get("remove", "")
    try:
        if added == Kind.BLOCK:
            effects.block(request.user, other, timezone.now())
        elif added in Kind.values:
            relations.add(request.user, Kind(added), other)
        elif removed in Kind.values:
            relations.remove(request.user, Kind(removed), other)
        else:
            return redirect("profile", name)
        kind = Kind(added if added in Kind.values else removed)
        messages.success(request, _DONE[kind][kind != added].format(other))
    except relations.RelationRefused as refusal:
        messages.error(request, str(refusal))
    back = sent(request, "next")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_ours else redirect("profile", name)


@require_safe
@login_required
def people(request: PlayerRequest) -> HttpResponse:
    names = {kind.value: relations.names(request.user, kind) for kind in Kind}
    return render(request, "account/people.html", {"names": names})
