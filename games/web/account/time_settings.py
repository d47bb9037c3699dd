"""A player's vacation, quiet hours and automatic moves."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.requests import PlayerRequest
from games.engine import clocks
from games.engine.local_time import LONGEST_QUIET, quiet_hours
from games.matches import vacations
from games.notifications import actions as notices
from games.rules.errors import Refusal
from games.web.forms import TimeOfDay
from games.web.posted import posted


class TimeForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["quiet_from", "quiet_until", "automatic_vacation", "automatic_forced_moves"]
        widgets = {"quiet_from": TimeOfDay, "quiet_until": TimeOfDay}
        labels = {"quiet_from": _("From"), "quiet_until": _("Until")}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        start, end = data.get("quiet_from"), data.get("quiet_until")
        quiet = quiet_hours(self.instance.time_zone, start, end)
        if self.errors or (start, end) == (None, None):
            return data
        if quiet is None or not quiet.length:
            self.add_error("quiet_until", _("Quiet hours need two different times, or neither."))
        elif quiet.length > LONGEST_QUIET:
            most, length = (clocks.in_words(each.seconds) for each in (LONGEST_QUIET, quiet.length))
            problem = _("Quiet hours last at most %(most)s, and that is %(length)s.")
            self.add_error("quiet_until", problem % {"most": most, "length": length})
        return data


class VacationForm(forms.Form):
    days = forms.IntegerField(label=_("Days"))


@login_required
def page(request: PlayerRequest) -> HttpResponse:
    player, now = request.user, timezone.now()
    form = TimeForm(
        request.POST if request.method == "POST" else None, instance=player, label_suffix=""
    )
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.Meta.fields)
        notices.reconsider(player, now)
        messages.success(request, _("Saved. Turns that have already begun keep their deadlines."))
        return redirect("time_settings")
    context = {
        "form": form,
        "vacation_end": vacations.ends_at(player, now),
        "days_left": vacations.days_left(player, now),
        "days_a_year": vacations.DAYS_A_YEAR,
    }
    return render(request, "account/time.html", context)


@login_required
def vacation(request: PlayerRequest) -> HttpResponse:
    try:
        if "end" in request.POST:
            vacations.end(request.user, timezone.now())
            messages.success(request, _("Welcome back. Your clocks are running again."))
        elif request.method == "POST":
            vacations.start(request.user, posted(request, VacationForm)["days"], timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("time_settings")
