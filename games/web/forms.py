"""The new-table form. Its house-rule fields come from the games' own declarations."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms

from accounts.models import Player
from games import clocks, strategies
from games.clocks import DAY, HOUR, MINUTE
from games.lobby.actions import TablePlan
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
            "name": "A player, by name",
            "lobby": "Anyone in the lobby",
            "bots": "Bots",
        },
        initial="link",
        widget=forms.RadioSelect,
    )
    name = forms.CharField(label="Their name", required=False, max_length=100)
    seats = forms.TypedChoiceField(choices=[(n, n) for n in _SEAT_COUNTS], coerce=int, initial=2)
    seconds_per_move = forms.TypedChoiceField(
        label="Time for each move",
        choices=[(seconds, clocks.in_words(seconds)) for seconds in _CLOCKS],
        coerce=int,
        initial=clocks.DEFAULT_CLOCK,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["name"].widget.attrs["autocapitalize"] = "none"
        self.rule_fields: dict[str, list[forms.BoundField]] = {}
        for key, game in GAMES.items():
            fields = dict(pair for rule in game.house_rules for pair in _rule_fields(game, rule))
            self.fields.update(fields)
            self.rule_fields[key] = [self[name] for name in fields]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() for fields in self.rule_fields.values() for field in fields)

    def clean_name(self) -> list[Player]:
        """Whom to challenge."""
        if self.cleaned_data.get("opponents") != "name":
            return []
        name = self.cleaned_data["name"].removeprefix("@")
        if not name:
            raise forms.ValidationError("Type the name of the player to challenge.")
        player = Player.objects.named(name)
        if player is None or not player.is_active:
            raise forms.ValidationError(f"Nobody here is called {quoted(name)}.")
        return [player]

    def plan(self) -> TablePlan:
        """Raises a Refusal if the rules do not fit together."""
        data = self.cleaned_data
        preset = PRESETS[data["preset"]]
        counts = preset.game.seat_counts
        seats = data["seats"] if len(counts) > 1 else counts[0]
        return TablePlan(
            game=preset.game({**preset.rules, **self._chosen_rules(preset.game)}, seats),
            seconds_per_move=data["seconds_per_move"],
            private=data["opponents"] != "lobby",
            bots=[strategies.DEFAULT_LEVEL] * (seats - 1) if data["opponents"] == "bots" else [],
            challenged=data["name"],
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
