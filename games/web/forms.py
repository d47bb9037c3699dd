"""What several forms ask for. House-rule fields come from the games' own declarations."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine import clocks, open_rounds
from games.engine.clocks import DAY, HOUR, MINUTE
from games.rules.catalogue import GAMES, PRESETS, Preset, preset_of
from games.rules.game import Game
from games.rules.house_rules import LONGEST_WORDING, ChoiceRule, HouseRule
from games.rules.phrasing import listed, quoted

_CLOCKS = (30, 2 * MINUTE, HOUR, DAY, 3 * DAY)
SEAT_COUNTS = sorted({count for game in GAMES.values() for count in game.seat_counts})


def choice_field(rule: ChoiceRule) -> forms.TypedChoiceField:
    """It gives None for a rule that is left to its default."""
    suits_clock = rule.name == open_rounds.RULE
    unsaid = _("To suit the clock") if suits_clock else _("As in the preset")
    explained = _("Clocks of an hour or more get 3, or 4 at four seats and up.")
    return forms.TypedChoiceField(
        label=rule.label,
        choices=[("", unsaid), *((json.dumps(each), says) for each, says in rule.choices.items())],
        coerce=json.loads,
        empty_value=None,
        required=False,
        help_text=explained if suits_clock else "",
    )


def _rule_fields(game: type[Game], rule: HouseRule) -> Iterator[tuple[str, forms.Field]]:
    name = f"{game.key}_{rule.name}"
    if isinstance(rule, ChoiceRule):
        yield name, choice_field(rule)
        return
    for occasion, label in rule.occasions.items():
        field = forms.CharField(label=label, max_length=LONGEST_WORDING, required=False)
        yield f"{name}_{occasion}", field


def _clock_choices(*in_use: object) -> list[tuple[int, str]]:
    """The usual few, and any other that a tournament or a link has brought to the form."""
    allowed = forms.IntegerField(min_value=clocks.SHORTEST_CLOCK, max_value=clocks.LONGEST_CLOCK)
    offered = set(_CLOCKS)
    for seconds in in_use:
        with suppress(forms.ValidationError):
            offered.add(allowed.clean(seconds))
    return [(seconds, clocks.in_words(seconds)) for seconds in sorted(offered)]


def game_as_initial(game: Game, seconds_per_move: int) -> dict[str, Any]:
    """What a `GameForm` shows to give this game on this clock."""
    own = [key for key, preset in PRESETS.items() if preset.game is type(game)]
    key = next((key for key in own if PRESETS[key] == preset_of(game)), own[0])
    initial: dict[str, Any] = {"preset": key, "seats": game.seat_count}
    count = open_rounds.usual_count(game.seat_count, seconds_per_move)
    usual = open_rounds.set_to(type(game)(PRESETS[key].rules, 2), count).rules
    for rule in game.house_rules:
        name, value = f"{game.key}_{rule.name}", game.rules[rule.name]
        if value == usual[rule.name]:
            continue
        if isinstance(rule, ChoiceRule):
            initial[name] = json.dumps(value)
        else:
            initial |= {f"{name}_{occasion}": text for occasion, text in value.items()}
    return initial


def names_in(text: str) -> list[str]:
    """Each once, in the order typed."""
    return list({name.lower(): name for name in re.findall(r"[^\s,;@]+", text)}.values())


def players_named(text: str, most: int, too_many: str) -> list[Player]:
    if re.search(r"\w@\w", text):
        raise forms.ValidationError(_("Give players’ names on this site, not their addresses."))
    typed = names_in(text)
    if len(typed) > most:
        raise forms.ValidationError(too_many)
    players = {name: Player.objects.named(name) for name in typed}
    if unknown := [quoted(name) for name, each in players.items() if not (each and each.is_active)]:
        names = listed(unknown, "or")
        raise forms.ValidationError(_("Nobody here is called %(names)s.") % {"names": names})
    return list(filter(None, players.values()))


class GameForm(forms.Form):
    """A game, with its rules, table size and clock."""

    preset = forms.ChoiceField(
        label=_("Game"), choices=[(key, p.name) for key, p in PRESETS.items()], initial="classic"
    )
    seats = forms.TypedChoiceField(
        label=_("Seats"), choices=[(n, n) for n in SEAT_COUNTS], coerce=int, initial=2
    )
    seconds_per_move = forms.TypedChoiceField(
        label=_("Time for each turn"), coerce=int, initial=clocks.DEFAULT_CLOCK
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        clock = self["seconds_per_move"]
        assert isinstance(clock.field, forms.ChoiceField)
        clock.field.choices = _clock_choices(clock.initial, clock.data)
        self.rule_fields: dict[str, list[forms.BoundField]] = {}
        for key, game in GAMES.items():
            fields = dict(pair for rule in game.house_rules for pair in _rule_fields(game, rule))
            self.fields.update(fields)
            self.rule_fields[key] = [self[name] for name in fields]

    @property
    def presets(self) -> list[tuple[str, Preset, str]]:
        # The game's key goes separately: a template would call the class to look it up.
        return [(key, preset, preset.game.key) for key, preset in PRESETS.items()]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() for fields in self.rule_fields.values() for field in fields)

    def game(self, fewest_seats: int = 0) -> Game:
        """Raises a Refusal if the rules do not fit together."""
        preset = PRESETS[self.cleaned_data["preset"]]
        counts = preset.game.seat_counts
        seats = max(self.cleaned_data["seats"], fewest_seats) if len(counts) > 1 else counts[0]
        chosen = self._chosen_rules(preset.game)
        game = preset.game({**preset.rules, **chosen}, seats)
        if open_rounds.RULE in chosen:
            return game
        return open_rounds.set_to(game, self._usual_open_rounds(seats))

    def _usual_open_rounds(self, seats: int) -> int:
        return open_rounds.usual_count(seats, self.cleaned_data["seconds_per_move"])

    def _chosen_rules(self, game: type[Game]) -> dict[str, Any]:
        data, chosen = self.cleaned_data, {}
        for rule in game.house_rules:
            name = f"{game.key}_{rule.name}"
            if not isinstance(rule, ChoiceRule):
                chosen[rule.name] = {key: data[f"{name}_{key}"] for key in rule.occasions}
            elif data[name] is not None:
                chosen[rule.name] = data[name]
        return chosen


class TimeOfDay(forms.TimeInput):
    """The browser's own time picker, without seconds."""

    input_type = "time"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%H:%M")
