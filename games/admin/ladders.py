"""Ladders are run from their own pages, where an admin has an organiser's powers."""

from django.contrib import admin

from games.admin.common import ReadOnly
from games.ladders.models import AuditRow, Ladder


@admin.register(Ladder)
class LadderAdmin(ReadOnly, admin.ModelAdmin[Ladder]):
    list_display = ["name", "game", "organiser", "season_number", "ledger_length", "is_closed"]
    exclude = ["headcounts"]
    list_select_related = ["organiser"]


@admin.register(AuditRow)
class AuditRowAdmin(ReadOnly, admin.ModelAdmin[AuditRow]):
    list_display = ["at", "ladder", "by", "act", "reason"]
    list_filter = ["act"]
    list_select_related = ["ladder", "by"]
    ordering = ["-pk"]
