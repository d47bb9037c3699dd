"""The organiser's pages, but for that of the members."""

from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import audit
from accounts.models import AuditEntry
from accounts.requests import PlayerRequest
from games import player_actions
from games.ladders import organising, queries, settlement
from games.ladders import report as reporting
from games.rules.errors import Refusal
from games.web.forms import GameForm
from games.web.ladders.forms import SettingsForm
from games.web.ladders.frame import PAGE_LENGTH, found_to_run, show
from games.web.ladders.tags import last_minute
from games.web.paging import paged
from games.web.table_requests import sent, sent_number


@login_required
def create(request: PlayerRequest) -> HttpResponse:
    if not request.user.organises:
        return render(request, "ladders/not_an_organiser.html", status=403)
    terms, form = GameForm(request.POST or None), SettingsForm(request.POST or None)
    if form.is_valid() and terms.is_valid():
        try:
            clock = terms.cleaned_data["seconds_per_move"]
            ladder = organising.create(
                request.user, terms.game(), clock, form.cleaned_data, timezone.now()
            )
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("Your ladder is open. Next, get your players onto it."))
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
            player_actions.change_ladder(
                ladder.pk, form.changes(), request.user, reason, timezone.now()
            )
            messages.success(request, _("Saved, and on record."))
            return redirect("desk", slug)
        except Refusal as refusal:
            form.refuse(refusal)
    return show(request, ladder, "desk_settings", form=form)


@require_POST
@login_required
def end_season(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder, now = found_to_run(request, slug), timezone.now()
    number, reason = sent_number(request, "season"), sent(request, "reason")
    try:
        organising.end_season(ladder.pk, number, request.user, reason, now)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("desk", slug)
    # So that the next page shows the frozen table. The worker would get there too.
    settlement.catch_up(ladder.pk, now)
    messages.success(request, _("Season %(number)s has ended.") % {"number": number})
    return redirect("seasons", slug)


@never_cache
@require_safe
@login_required
def matches(request: PlayerRequest, slug: str) -> HttpResponse:
    ladder = found_to_run(request, slug)
    return show(request, ladder, "desk_matches", tables=queries.slowest_tables(ladder))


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
    page, offset = paged(request, ladder.log.count(), PAGE_LENGTH)
    rows = ladder.log.select_related("by").order_by("-pk")
    shown = [
        (each.row, each.names, _settings_changed(each.row))
        for each in audit.with_names(rows[offset : offset + PAGE_LENGTH])
    ]
    return show(request, ladder, "desk_log", rows=shown, page=page)


def _settings_changed(row: AuditEntry) -> list[tuple[str, ...]]:
    if row.act != AuditEntry.Act.SETTINGS:
        return []
    return [
        (
            str(field.label),
            *(_in_words(name, each[name]) for each in (row.before, row.after)),
        )
        for name, field in SettingsForm.base_fields.items()
        if name in row.after
    ]


def _in_words(name: str, value: object) -> str:
    if name == "season_ends_at" and value:
        return last_minute(datetime.fromisoformat(str(value)))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return pgettext("a setting", "none") if value in (None, "") else str(value)
