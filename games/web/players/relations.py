"""Whom a player follows, mutes or blocks."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.handles import player_at
from accounts.relations import Kind
from accounts.requests import PlayerRequest, guests_welcome, is_on_this_site
from games import player_actions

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


class RelationForm(forms.Form):
    add = forms.TypedChoiceField(choices=Kind, coerce=Kind, required=False)
    remove = forms.TypedChoiceField(choices=Kind, coerce=Kind, required=False)
    next = forms.CharField(required=False)


@guests_welcome
def relate(request: PlayerRequest, name: str) -> HttpResponse:
    other = player_at(name)
    if other is None:
        raise Http404
    form = RelationForm(request.POST)
    if not (form.is_valid() and (form.cleaned_data["add"] or form.cleaned_data["remove"])):
        return redirect("profile", name)
    added, removed = form.cleaned_data["add"], form.cleaned_data["remove"]
    try:
        if added == Kind.BLOCK:
            player_actions.block(request.user, other, timezone.now())
        elif added:
            relations.add(request.user, added, other)
        else:
            relations.remove(request.user, removed, other)
        messages.success(request, (_ADDED[added] if added else _REMOVED[removed]) % {"name": other})
    except relations.RelationRefused as refusal:
        messages.error(request, str(refusal))
    back = form.cleaned_data["next"]
    return redirect(back) if is_on_this_site(back) else redirect("profile", name)


@require_safe
@guests_welcome
def people(request: PlayerRequest) -> HttpResponse:
    others = {kind.value: relations.others(request.user, kind) for kind in Kind}
    return render(request, "account/people.html", {"others": others})
