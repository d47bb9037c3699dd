"""Outages, pauses and vacations, and the switch that pauses the whole site."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.admin.common import ReadOnly, ReasonForm, admin_of
from games.matches import officials, pauses
from games.matches.models import ClockCredit
from games.rules.errors import Refusal


@admin.register(ClockCredit)
class ClockCreditAdmin(ReadOnly, admin.ModelAdmin[ClockCredit]):
    list_display = ["reason", "player", "match", "starts_at", "ends_at"]
    list_filter = ["reason"]
    list_select_related = ["player", "match"]
    change_list_template = "admin/site_pause.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            return self._switch(request)
        context = {"site_pause": pauses.running(None, timezone.now())}
        return super().changelist_view(request, context)

    def _switch(self, request: HttpRequest) -> HttpResponse:
        form, official = ReasonForm(request.POST), admin_of(request)
        if official is None:
            raise PermissionDenied
        switch = officials.resume_site if "resume" in request.POST else officials.pause_site
        try:
            if form.is_valid():
                switch(official, form.cleaned_data["reason"], timezone.now())
            else:
                messages.error(request, "Give a reason, of up to 200 characters.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
