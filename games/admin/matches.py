"""Matches, and rulings on their clocks. Admins play too, so rounds and orders are not shown."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from games.admin.common import ReadOnly, ReasonForm, admin_of
from games.matches import officials
from games.matches.models import ID_PATTERN, Event, Match, Seat
from games.rules.errors import Refusal


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["number", "player", "bot_level", "accepted", "cards", "health", "place"]


class EventInline(ReadOnly, admin.TabularInline[Event, Match]):
    model = Event
    fields = ["version", "kind", "seat", "at"]
    ordering = ["pk"]


class RulingForm(ActionForm):
    # Checked by the action. Django would answer a missing one with "No action selected".
    reason = forms.CharField(required=False)


def _ruling(rule: Callable[[str, Player, str, datetime], None], description: str) -> Any:
    @admin.action(description=description, permissions=["rule"])
    def action(page: "MatchAdmin", request: HttpRequest, matches: QuerySet[Match]) -> None:
        form, official = ReasonForm(request.POST), admin_of(request)
        if official is None or not form.is_valid():
            messages.error(request, "Give a reason, of up to 200 characters. It is kept on record.")
            return
        for match_id in list(matches.values_list("pk", flat=True)):
            try:
                rule(match_id, official, form.cleaned_data["reason"], timezone.now())
                messages.success(request, f"{match_id}: done.")
            except Refusal as refusal:
                messages.error(request, f"{match_id}: {refusal}")

    action.__name__ = rule.__name__
    return action


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "game", "status", "host", "private", "created_at", "deadline"]
    exclude = ["invitation_key"]
    list_filter = ["status", "game"]
    list_select_related = ["host"]
    search_fields = ["=id", "=seats__player__username"]
    ordering = ["-created_at"]
    inlines = [SeatInline, EventInline]
    action_form = RulingForm
    actions = [
        _ruling(officials.add_time, "Add one clock to the turn"),
        _ruling(officials.pause, "Pause"),
        _ruling(officials.resume, "Resume"),
        _ruling(officials.call_off, "Call off"),
    ]

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return admin_of(request) is not None

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        # PostgreSQL raises on some text, where an id that is merely unknown finds nothing.
        is_id = re.fullmatch(ID_PATTERN, object_id)
        return super().get_object(request, object_id, from_field) if is_id else None
