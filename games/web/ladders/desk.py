"""The organiser's pages."""

from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.requests import PlayerRequest
from games import people
from games.ladders import members, organising
from games.ladders import report as reporting
from games.ladders.models import AuditRow, Ladder
from games.matches.errors import InvalidInput
from games.rules.english import listed, quoted
from games.rules.errors import Refusal
from games.web.forms import GameForm
from games.web.ladders.forms import InvitationForm, SettingsForm
from games.web.ladders.frame import PAGE_LENGTH, found_to_run, show
from games.web.ladders.tags import last_minute
from games.web.paging import paged
from games.web.table_requests import sent


@login_required
def create(request: PlayerRequest) -> HttpResponse:
    if not request.user.organises:
        raise PermissionDenied
    terms, form = GameForm(request.POST or None), SettingsForm(request.POST or None)
    if form.is_valid() and terms.is_valid():
        try:
            clock = terms.cleaned_data["seconds_per_move"]
            ladder = organising.create(
                request.user, terms.game(), clock, form.cleaned_data, timezone.now()
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Your ladder is open. Invite players, or send them its link.")
            return redirect("desk_members", ladder.slug)
    return render(request, "ladders/new.html", {"form": form, "terms": terms})


@never_cache
@login_required
def settings(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = found_to_run(request, slug)
    form = SettingsForm(request.POST or None, ladder)
    if form.is_valid():
        try:
            reason = form.cleaned_data["reason"]
            people.change_ladder(ladder.pk, form.changes(), request.user, reason, timezone.now())
            messages.success(request, "Saved, and on record.")
            return redirect("desk", slug)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return show(request, ladder, "desk_settings", form=form)


@never_cache
@login_required
def membership(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = found_to_run(request, slug)
    form = InvitationForm(request.POST if "names" in request.POST else None, label_suffix="")
    try:
        if form.is_valid():
            return _done(request, ladder, _invite(request, ladder, form.cleaned_data["names"]))
        if "remove" in request.POST:
            return _done(request, ladder, _remove(request, ladder))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    known = ladder.members.select_related("player").filter(player__is_active=True)
    page, offset = paged(request, known.count(), PAGE_LENGTH)
    shown = known.order_by(Lower("player__username"))[offset : offset + PAGE_LENGTH]
    return show(request, ladder, "desk_members", form=form, members=shown, page=page)


def _done(request: PlayerRequest, ladder: Ladder, what: str) -> HttpResponse:
    messages.success(request, what)
    return redirect("desk_members", ladder.slug)


def _invite(request: PlayerRequest, ladder: Ladder, players: list[Player]) -> str:
    invited = members.invite(ladder.pk, players, request.user, timezone.now())
    rest = listed([player.username for player in players if player not in invited])
    why = f" Not {rest}, who joined or were invited before, or cannot be invited by you."
    return f"Invited: {len(invited)}.{why if rest else ''}"


def _remove(request: PlayerRequest, ladder: Ladder) -> str:
    name = sent(request, "remove").strip()
    if (player := Player.objects.named(name)) is None:
        raise InvalidInput(f"Nobody here is called {quoted(name)}.")
    reason = sent(request, "reason")
    people.remove_from_ladder(ladder.pk, player, request.user, reason, timezone.now())
    return f"{player} is removed. An invitation would let them back."


@never_cache
@require_safe
@login_required
def report(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = found_to_run(request, slug)
    pairs = reporting.suspicious_pairs(ladder, timezone.now())
    return show(request, ladder, "desk_report", pairs=pairs, limits=reporting)


@never_cache
@require_safe
@login_required
def log(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = found_to_run(request, slug)
    page, offset = paged(request, ladder.audit_rows.count(), PAGE_LENGTH)
    rows = ladder.audit_rows.select_related("by", "member__player").order_by("-pk")
    shown = [(row, _settings_changed(row)) for row in rows[offset : offset + PAGE_LENGTH]]
    return show(request, ladder, "desk_log", rows=shown, page=page)


def _settings_changed(row: AuditRow) -> list[tuple[str, ...]]:
    if row.act != AuditRow.Act.SETTINGS:
        return []
    return [
        (
            str(field.label or name.title()),
            *(_in_words(name, each[name]) for each in (row.before, row.after)),
        )
        for name, field in SettingsForm.base_fields.items()
        if name in row.after
    ]


def _in_words(name: str, value: object) -> str:
    if name == "season_ends_at" and value:
        return last_minute(datetime.fromisoformat(str(value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
