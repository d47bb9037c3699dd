"""The rounds that have ended, and which of them a player has seen."""

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.requests import PlayerRequest
from games.matches.presence import mark_seen
from games.matches.table_view import TableView
from games.web.posted import posted
from games.web.table.actions import at_the_table


class RoundForm(forms.Form):
    round = forms.IntegerField(label=gettext_lazy("Round"), min_value=0)


@at_the_table
def seen(request: PlayerRequest, table: TableView) -> None:
    round_number = min(posted(request, RoundForm)["round"], table.round_number - 1)
    mark_seen(table.id, request.user, round_number, timezone.now())
