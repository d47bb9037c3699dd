"""Whom a player follows, mutes or blocks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.models import NAME_PATTERN, Player
from accounts.relations import Kind
from accounts.requests import PlayerRequest
from games import player_actions as effects
from games.web.table_requests import sent

_ADDED = {
    Kind.FOLLOW: _("You follow %(name)s."),
    Kind.MUTE: _("You no longer see %(name)s’s table talk."),
    Kind.BLOCK: _("You have blocked %(name)s. You can still report them from their profile."),
}
_REMOVED = {
    Kind.FOLLOW: _("You no longer follow %(name)s."),
    Kind.MUTE: _("You see %(name)s’s table talk again."),
    Kind.BLOCK: _("You have unblocked %(name)s."),
}


@login_required
def relate(request: PlayerRequest, name: str) -> HttpResponse:
    other = Player.objects.named(name) or relations.former_player(request.user, name)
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
        done = _ADDED[Kind(added)] if added in Kind.values else _REMOVED[Kind(removed)]
        messages.success(request, done % {"name": other})
    except relations.RelationRefused as refusal:
        messages.error(request, str(refusal))
    back = sent(request, "next")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_ours else redirect("profile", name)


@require_safe
@login_required
def people(request: PlayerRequest) -> HttpResponse:
    names = {kind.value: relations.names(request.user, kind) for kind in Kind}
    former = {name for each in names.values() for name in each if not NAME_PATTERN.match(name)}
    return render(request, "account/people.html", {"names": names, "former": former})
