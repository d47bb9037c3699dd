"""Clubs' repeating tournaments and calendars. No page shows a calendar's key."""

from django.contrib import admin

from accounts.admin.pages import Page
from games.clubs.models import CalendarKey, Edition, Repeat


@admin.register(Repeat)
class RepeatAdmin(Page[Repeat]):
    list_display = ("name", "club", "period", "call", "is_stopped", "latest", "next_at")
    fields = (*list_display, "time_zone", "counted_from", "latest_is_called", "due_at")
    list_filter = ["period", "is_stopped"]
    list_select_related = ["club", "latest"]
    search_fields = ["name", "club__name"]


@admin.register(Edition)
class EditionAdmin(Page[Edition]):
    list_display = fields = ("id", "repeat", "number", "tournament")
    list_select_related = ["repeat", "tournament"]
    search_fields = ["repeat__name"]


@admin.register(CalendarKey)
class CalendarKeyAdmin(Page[CalendarKey]):
    list_display = fields = ("id", "member", "created_at")
    list_select_related = ["member__club", "member__player"]
    search_fields = ["=member__player__username"]
