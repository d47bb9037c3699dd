"""The new-table form. Its house-rule fields come from the games' own declarations."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django import forms

from accounts import relations
from accounts.models import Player
from games import clocks, strategies
from games.clocks import DAY, HOUR, MINUTE
from games.lobby.plans import TablePlan
from games.rules.catalogue import GAMES, PRESETS
from games.rules.english import quoted
from games.rules.game import Game
from games.rules.house_rules import LONGEST_WORDING, ChoiceRule, HouseRule

_CLOCKS = (
    *(clocks.SHORTEST_CLOCK, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE),
    *(HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, clocks.LONGEST_CLOCK),
)
_SEAT_COUNTS = sorted({count for game in GAMES.values() for count in game.seat_counts})


def _rule_fields(game: type[Game], rule: HouseRule) -> Iterator[tuple[str, forms.Field]]:
    name = f"{game.key}_{rule.name}"
    if isinstance(rule, ChoiceRule):
        choices = [(json.dumps(value), phrase) for value, phrase in rule.choices.items()]
        yield (
            name,
            forms.TypedChoiceField(
                label=rule.label,
                choices=[("", "As in the preset"), *choices],
                coerce=json.loads,
                empty_value=None,
                required=False,
            ),
        )
        return
    for occasion, label in rule.occasions.items():
        field = forms.CharField(label=label, max_length=LONGEST_WORDING, required=False)
        yield f"{name}_{occasion}", field


class NewTableForm(forms.Form):
    preset = forms.ChoiceField(
        choices=[(key, p.name) for key, p in PRESETS.items()], initial="classic"
    )
    opponents = forms.ChoiceField(
        choices={
            "link": "Friends, by a private link",
            "name": "Players, by name",
            "lobby": "Anyone in the lobby",
            "bots": "Bots",
        },
        initial="link",
        widget=forms.RadioSelect,
    )
    followed = forms.MultipleChoiceField(
        label="Players you follow", required=False, widget=forms.CheckboxSelectMultiple
    )
    name = forms.CharField(
        label="Their name",
        required=False,
        max_length=300,
        help_text="Or several, with commas between.",
    )
    seats = forms.TypedChoiceField(choices=[(n, n) for n in _SEAT_COUNTS], coerce=int, initial=2)
    seconds_per_move = forms.TypedChoiceField(
        label="Time for each move",
        choices=[(seconds, clocks.in_words(seconds)) for seconds in _CLOCKS],
        coerce=int,
        initial=clocks.DEFAULT_CLOCK,
    )

    weekends = forms.ChoiceField(
        choices={"": "Clocks run", "pause": "Clocks pause, by your time zone"}, required=False
    )
    vacations = forms.ChoiceField(choices={"": "Allowed", "forbid": "Not allowed"}, required=False)
    least_reliability = forms.TypedChoiceField(
        label="Who may sit down",
        choices={"": "Anyone"}
        | {str(share): f"{share}% or more without a timeout" for share in (50, 80, 90, 100)},
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, host: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.followed_names = relations.names(host, relations.Kind.FOLLOW)
        followed = self.fields["followed"]
        assert isinstance(followed, forms.ChoiceField)
        followed.choices = [(name, name) for name in self.followed_names]
        self.label_suffix = ""
        self.fields["name"].widget.attrs["autocapitalize"] = "none"
        self.rule_fields: dict[str, list[forms.BoundField]] = {}
        for key, game in GAMES.items():
            fields = dict(pair for rule in game.house_rules for pair in _rule_fields(game, rule))
            self.fields.update(fields)
            self.rule_fields[key] = [self[name] for name in fields]

    @property
    def time_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("weekends", "vacations", "least_reliability")]

    @property
    def has_more_options(self) -> bool:
        groups = [self.time_fields, *self.rule_fields.values()]
        return any(field.value() for fields in groups for field in fields)

    def clean_name(self) -> list[Player]:
        """Whom to challenge."""
        if self.cleaned_data.get("opponents") != "name":
            return []
        typed = re.findall(r"[^\s,;@]+", self.cleaned_data["name"])
        names = [*self.cleaned_data.get("followed", ()), *typed]
        if not names:
            raise forms.ValidationError("Type the name of the player to challenge.")
        if len(set(map(str.lower, names))) >= _SEAT_COUNTS[-1]:
            raise forms.ValidationError(f"A table seats at most {_SEAT_COUNTS[-1]}, you included.")
        players = {name: Player.objects.named(name) for name in names}
        for name, player in players.items():
            if player is None or not player.is_active:
                raise forms.ValidationError(f"Nobody here is called {quoted(name)}.")
        return list(dict.fromkeys(filter(None, players.values())))

    def plan(self) -> TablePlan:
        """Raises a Refusal if the rules do not fit together."""
        data = self.cleaned_data
        preset = PRESETS[data["preset"]]
        counts, guests = preset.game.seat_counts, data.get("name", [])
        seats = max(data["seats"], 1 + len(guests)) if len(counts) > 1 else counts[0]
        return TablePlan(
            game=preset.game({**preset.rules, **self._chosen_rules(preset.game)}, seats),
            seconds_per_move=data["seconds_per_move"],
            private=data["opponents"] != "lobby",
            bots=[strategies.DEFAULT_LEVEL] * (seats - 1) if data["opponents"] == "bots" else [],
            challenged=guests,
            allows_vacation=not data["vacations"],
            pauses_weekends=bool(data["weekends"]),
            least_reliability=data["least_reliability"] or 0,
        )

    def _chosen_rules(self, game: type[Game]) -> dict[str, Any]:
        data, chosen = self.cleaned_data, {}
        for rule in game.house_rules:
            name = f"{game.key}_{rule.name}"
            if not isinstance(rule, ChoiceRule):
                chosen[rule.name] = {key: data[f"{name}_{key}"] for key in rule.occasions}
            elif data[name] is not None:
                chosen[rule.name] = data[name]
        return chosen
