from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.reasons import LONGEST_REASON
from games.engine import clocks, local_time
from games.ladders.models import Ladder
from games.ladders.organising import NameTaken
from games.lobby.plans import TablePlan
from games.rules.errors import Refusal
from games.web.desk.forms import (
    NameField,
    PlayerField,
    ReasonForm,
)
from games.web.forms import players_named

LONGEST_SEASON_DAYS = 5 * 366
# The site's own ladders stay open to all, under their names, and without seasons.
_SITE_SETTINGS = ("about", "reach", "open_challenges", "rest_days", "idle_days", "reason")


def last_day(ends_at: datetime) -> date:
    return timezone.localdate(ends_at - timedelta(seconds=1))


class KeepGoingForm(forms.Form):
    wanted = forms.IntegerField(label=_("Matches to keep going"))
    seats = forms.IntegerField(label=_("Players at a table"))
    clock = forms.IntegerField(label=_("Time for each turn"))


class SearcherForm(forms.Form):
    player = PlayerField(label=_("Player"))


class ChallengeForm(forms.Form):
    name = forms.CharField(label=_("Whom to challenge"), required=False, max_length=300)
    private = forms.BooleanField(
        label=_("Private"),
        required=False,
        help_text=_("Nobody watches, and a free seat needs your link."),
    )

    def __init__(self, ladder: Ladder, data: QueryDict | None, name: str) -> None:
        super().__init__(data, initial={"name": name}, label_suffix="")
        self.ladder, self.game = ladder, ladder.set_up_game()
        most = self.game.seat_count - 1
        self.fields["name"].help_text = ngettext(
            "Up to %(most)s name. A seat left free is open to any member.",
            "Up to %(most)s names. A seat left free is open to any member.",
            most,
        ) % {"most": most}
        self.fields["name"].widget.attrs["autocapitalize"] = "none"

    def clean_name(self) -> list[Player]:
        too_many = _("Tables here seat %(seats)s, you included.") % {"seats": self.game.seat_count}
        return players_named(self.cleaned_data["name"], self.game.seat_count - 1, too_many)

    def plan(self) -> TablePlan:
        return TablePlan(
            self.game,
            self.ladder.seconds_per_move or clocks.DEFAULT_CLOCK,
            private=self.cleaned_data["private"],
            challenged=self.cleaned_data["name"],
            ladder=self.ladder,
        )


class SettingsForm(forms.Form):
    """For a new ladder when it is given none. The fields have the names of the model's."""

    name = NameField()
    about = forms.CharField(
        label=_("About"),
        help_text=_("Optional. Shown on the ladder’s page, up to 1,000 characters."),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    drawn_only = forms.BooleanField(
        label=_("The ladder picks all opponents"),
        required=False,
        help_text=_("Nobody chooses whom they play, so friends cannot arrange to share hands."),
    )
    is_closed = forms.BooleanField(
        label=_("Closed"), required=False, help_text=_("No new matches. Running ones still count.")
    )
    reach = forms.IntegerField(
        label=_("How many places up a player may challenge"),
        min_value=1,
        max_value=5000,
        required=False,
        help_text=_(
            "With 3, the player ranked 10th can challenge the 7th, and nobody higher. "
            "Leave it empty for no limit."
        ),
    )
    open_challenges = forms.IntegerField(
        label=_("Unanswered challenges for each player"),
        min_value=1,
        max_value=50,
        initial=10,
        help_text=_("How many a player may have waiting at once, from 1 to 50."),
    )
    rest_days = forms.IntegerField(
        label=_("Days before a pair may meet again"),
        min_value=0,
        max_value=365,
        initial=0,
        help_text=_("With 0 they may even play several at once."),
    )
    idle_days = forms.IntegerField(
        label=_("Days without a match before leaving the list"),
        min_value=7,
        max_value=3650,
        initial=90,
        help_text=_("They keep their rating, and are back after their next match."),
    )
    season_ends_at = forms.DateField(
        label=_("The season’s last day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_(
            "The standings are then frozen, and the first three get trophies. Leave it "
            "empty for no end."
        ),
    )
    season_pull = forms.IntegerField(
        label=_("How far ratings go back to 1500 each season, in per cent"),
        min_value=0,
        max_value=100,
        initial=50,
        help_text=_(
            "Everyone starts at a rating of 1500. 0 keeps every rating, and 100 starts "
            "everyone afresh."
        ),
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        help_text=_("Why you are changing this, in a line. It is kept in the ladder’s log."),
    )

    def __init__(self, data: QueryDict | None, ladder: Ladder | None = None) -> None:
        super().__init__(data, label_suffix="")
        if ladder is None:
            del self.fields["is_closed"], self.fields["reason"]
            return
        if ladder.is_the_sites:
            self.fields = {name: self.fields[name] for name in _SITE_SETTINGS}
        self.initial = {name: getattr(ladder, name) for name in self.fields.keys() - {"reason"}}
        # The page sends what it showed, so that a stale one changes only what was edited on it.
        for name in self.initial:
            self.fields[name].show_hidden_initial = True
        if ladder.season_ends_at:
            self.initial["season_ends_at"] = last_day(ladder.season_ends_at)

    @property
    def switches(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, forms.BooleanField)]

    @property
    def figures(self) -> list[forms.BoundField]:
        return [
            each for each in self if isinstance(each.field, forms.IntegerField | forms.DateField)
        ]

    @property
    def has_wrong_figures(self) -> bool:
        return any(field.errors for field in self.figures)

    def clean_season_ends_at(self) -> datetime | None:
        day: date | None = self.cleaned_data["season_ends_at"]
        if day is None or "season_ends_at" not in self.changed_data:
            return None
        if not 0 <= (day - timezone.localdate()).days <= LONGEST_SEASON_DAYS:
            raise forms.ValidationError(_("Choose a day from today to five years ahead."))
        return local_time.on(day + timedelta(days=1), time(), timezone.get_current_timezone_name())

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("name" if isinstance(refusal, NameTaken) else None, str(refusal))

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "reason"}


class EndSeasonForm(ReasonForm):
    season = forms.IntegerField(label=_("Season"))


class PlacesForm(forms.Form):
    """A table of two names its winner, since one changed number would quietly make a draw."""

    winner = forms.CharField(required=False)

    def __init__(self, data: QueryDict, players: Collection[int]) -> None:
        super().__init__(data)
        self.players = players
        for key in players:
            self.fields[f"place_{key}"] = forms.IntegerField(required=False)

    def places(self) -> dict[int, int]:
        """By players' keys, with 0 where no whole number was given."""
        self.full_clean()
        winner = self.cleaned_data.get("winner")
        if winner in ("draw", *map(str, self.players)):
            return {key: 1 if winner in ("draw", str(key)) else 2 for key in self.players}
        return {key: self.cleaned_data.get(f"place_{key}") or 0 for key in self.players}
