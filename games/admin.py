"""A read-only look at matches and mail. Admins play too, so rounds are not shown at all."""

import re
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.matches.models import ID_PATTERN, Event, Match, Seat
from games.notifications.models import Notice


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["number", "player", "bot_level", "accepted", "cards", "health", "place"]


class EventInline(ReadOnly, admin.TabularInline[Event, Match]):
    model = Event
    fields = ["version", "kind", "seat", "at"]
    ordering = ["pk"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "game", "status", "host", "private", "created_at", "deadline"]
    exclude = ["invitation_key"]
    list_filter = ["status", "game"]
    list_select_related = ["host"]
    search_fields = ["=id", "=seats__player__username"]
    ordering = ["-created_at"]
    inlines = [SeatInline, EventInline]

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        # PostgreSQL raises on some text, where an id that is merely unknown finds nothing.
        is_id = re.fullmatch(ID_PATTERN, object_id)
        return super().get_object(request, object_id, from_field) if is_id else None


@admin.register(Notice)
class NoticeAdmin(ReadOnly, admin.ModelAdmin[Notice]):
    list_display = ["kind", "fate", "player", "address", "match", "attempts", "due_at"]
    # A password reset link in the body would let an admin see that player's cards.
    exclude = ["body"]
    list_filter = ["fate", "kind"]
    list_select_related = ["player", "match"]
