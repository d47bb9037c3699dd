from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import guests, relations
from accounts.models import Player
from games.engine import bots
from games.ladders import access
from games.lobby.plans import TablePlan, has_coach
from games.web.forms import SEAT_COUNTS, GameForm, players_named
from games.web.guests.entrance import NameForm

_OPPONENTS = {"name": _("Players, by name"), "lobby": _("Anyone in the lobby"), "bots": _("Bots")}


def _reliability_choices() -> list[tuple[int | str, str]]:
    phrase = _("%(share)d%% or more without a timeout")
    return [("", str(_("Anyone"))), *((n, phrase % {"share": n}) for n in (50, 80, 90, 100))]


class NewTableForm(GameForm):
    """Only an account can challenge anybody. Only a stranger is asked for `own_name`."""

    opponents = forms.ChoiceField(
        label=_("Against"),
        choices=_OPPONENTS,
        initial="name",
        widget=forms.RadioSelect,
    )
    followed = forms.MultipleChoiceField(
        label=_("Players you follow"), required=False, widget=forms.CheckboxSelectMultiple
    )
    name = forms.CharField(
        label=_("Their name"),
        required=False,
        max_length=300,
        help_text=_("Or several, with commas between."),
    )
    level = forms.ChoiceField(
        label=_("The bots’ level"),
        choices=lambda: bots.LEVEL_NAMES.items(),
        initial=bots.DEFAULT_LEVEL,
        required=False,
        widget=forms.RadioSelect,
    )
    coach = forms.TypedChoiceField(
        label=_("Odds coach"),
        choices={"": _("Only against bots"), "on": _("On"), "off": _("Off")},
        coerce=lambda choice: choice == "on",
        empty_value=None,
        required=False,
        help_text=_("Shows every player the chance of each choice."),
    )
    rated = forms.BooleanField(label=_("Rated"), required=False)

    weekends = forms.ChoiceField(
        label=_("Weekends"),
        choices={"": _("Clocks run"), "pause": _("Clocks pause, by your time zone")},
        required=False,
    )
    vacations = forms.ChoiceField(
        label=_("Vacations"), choices={"": _("Allowed"), "forbid": _("Not allowed")}, required=False
    )
    least_reliability = forms.TypedChoiceField(
        label=_("Who may sit down"),
        choices=_reliability_choices,
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, host: Player | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.host, self.has_account = host, host is not None and not host.is_guest
        followed, opponents = self.fields["followed"], self.fields["opponents"]
        assert isinstance(followed, forms.ChoiceField)
        assert isinstance(opponents, forms.ChoiceField)
        self.fields["name"].widget.attrs["autocapitalize"] = "none"
        if host is None:
            self.fields["own_name"] = NameForm().fields["name"]
        if host and self.has_account:
            self.followed_names = relations.names(host, relations.Kind.FOLLOW)
            followed.choices = [(name, name) for name in self.followed_names]
        else:
            opponents.choices = [each for each in _OPPONENTS.items() if each[0] != "name"]
            opponents.initial = "lobby"

    @property
    def time_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("weekends", "vacations", "least_reliability")]

    @property
    def has_more_options(self) -> bool:
        return self.has_house_rules or any(field.value() for field in self.time_fields)

    def clean_own_name(self) -> str:
        return guests.clean_name(self.cleaned_data["own_name"])

    def clean_name(self) -> list[Player]:
        if self.cleaned_data.get("opponents") != "name":
            return []
        names = " ".join([*self.cleaned_data.get("followed", ()), self.cleaned_data["name"]])
        too_many = _("A table seats at most %(most)d, you included.") % {"most": SEAT_COUNTS[-1]}
        if players := players_named(names, SEAT_COUNTS[-1] - 1, too_many):
            return players
        raise forms.ValidationError(_("Type the name of the player to challenge."))

    def plan(self) -> TablePlan:
        """Raises a Refusal if the rules do not fit together."""
        data = self.cleaned_data
        challenged = data.get("name", []) if data["opponents"] == "name" else []
        is_against_bots = data["opponents"] == "bots"
        game = self.game(1 + len(challenged))
        level = data["level"] or bots.DEFAULT_LEVEL
        levels = [level] * (game.seat_count - 1) if is_against_bots else []
        return TablePlan(
            game=game,
            seconds_per_move=data["seconds_per_move"],
            private=data["opponents"] != "lobby",
            bots=levels,
            challenged=challenged,
            allows_vacation=not data["vacations"],
            pauses_weekends=bool(data["weekends"]),
            least_reliability=data["least_reliability"] or 0,
            # The page hides the choice when bots are chosen.
            ladder=access.named(game.key) if data["rated"] and not is_against_bots else None,
            coach=has_coach(data["coach"], game, levels),
        )
