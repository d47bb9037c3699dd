"""Outages, pauses and vacations, and the switch that pauses the whole site."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.admin.pages import Page, admin_of
from accounts.reasons import LONGEST_REASON
from games.matches import officials, pauses
from games.matches.models import ClockCredit, Lineage, Offer
from games.matches.reasons import checked_reason
from games.rules.errors import Refusal


@admin.register(ClockCredit)
class ClockCreditAdmin(Page[ClockCredit]):
    list_display = ("reason", "player", "match", "starts_at", "ends_at")
    list_filter = ["reason"]
    list_select_related = ["player", "match"]
    search_fields = ["match__id__exact", "=player__username"]
    change_list_template = "admin/site_pause.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            return self._switch(request)
        pause = pauses.running(None, timezone.now())
        context = {
            "site_pause": pause,
            "may_rule": admin_of(request) is not None,
            "longest_reason": LONGEST_REASON,
        }
        return super().changelist_view(request, context)

    def _switch(self, request: HttpRequest) -> HttpResponse:
        if (official := admin_of(request)) is None:
            raise PermissionDenied
        switch = officials.resume_site if "resume" in request.POST else officials.pause_site
        try:
            switch(official, checked_reason(request.POST.get("reason", "")), timezone.now())
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)


@admin.register(Offer)
class OfferAdmin(Page[Offer]):
    list_display = ("kind", "match", "agreed", "until", "expires_at")
    list_filter = ["kind"]
    list_select_related = ["match"]
    search_fields = ["match__id__exact"]


@admin.register(Lineage)
class LineageAdmin(Page[Lineage]):
    list_display = ("key", "address", "restored_at")
