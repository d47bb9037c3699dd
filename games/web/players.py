"""Whom a player follows, mutes or blocks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.models import Player
from accounts.relations import Kind
from accounts.requests import PlayerRequest
from games import people as effects
from games.web.table_requests import sent

_DONE = {
    Kind.FOLLOW: ("You follow {}.", "You no longer follow {}."),
    Kind.MUTE: ("You no longer see {}’s table talk.", "You see {}’s table talk again."),
    Kind.BLOCK: ("You have blocked {}.", "You have unblocked {}."),
}


@login_required
def relate(request: PlayerRequest, name: str) -> HttpResponse:
    other = Player.objects.named(name)
    if other is None:
        raise Http404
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
