"""Giving time, and offers to pause or to call the match off."""

from datetime import date, time

from django import forms
from django.contrib import messages
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.requests import PlayerRequest
from games.engine import clocks, local_time
from games.matches import agreements
from games.matches.models import Offer
from games.matches.table_view import TableView
from games.web.posted import posted
from games.web.table.actions import at_the_table


class GiftForm(forms.Form):
    version = forms.IntegerField(label=gettext_lazy("Version"))
    seconds = forms.IntegerField(label=gettext_lazy("Seconds"))


class OfferForm(forms.Form):
    kind = forms.ChoiceField(
        label=gettext_lazy("Offer"),
        choices=Offer.Kind,
        error_messages={"invalid_choice": gettext_lazy("That is not something to offer.")},
    )
    until = forms.DateField(
        label=gettext_lazy("Resume at noon on"),
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={
            "invalid": gettext_lazy("Give the date as year-month-day, such as 2027-01-31.")
        },
    )


class AnswerForm(forms.Form):
    offer = forms.IntegerField(label=gettext_lazy("Offer"))


@at_the_table
def give_time(request: PlayerRequest, table: TableView) -> None:
    data = posted(request, GiftForm)
    agreements.give_time(table.id, request.user, data["version"], data["seconds"], timezone.now())
    added = {"time": clocks.in_words(data["seconds"])}
    messages.success(request, _("You added %(time)s to this turn.") % added)


@at_the_table
def propose(request: PlayerRequest, table: TableView) -> None:
    data = posted(request, OfferForm)
    kind, until = Offer.Kind(data["kind"]), None
    if kind == Offer.Kind.PAUSE and data["until"]:
        # Noon on a calendar's first or last day may fall outside it in UTC.
        day = min(max(data["until"], date(2, 1, 1)), date(9998, 1, 1))
        until = local_time.on(day, time(12), request.user.time_zone)
    agreements.propose(table.id, request.user, kind, until, timezone.now())


@at_the_table
def answer(request: PlayerRequest, table: TableView) -> None:
    offer_id, agrees = posted(request, AnswerForm)["offer"], "agree" in request.POST
    agreements.answer(table.id, request.user, offer_id, agrees, timezone.now())
