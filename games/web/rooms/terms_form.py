from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import bots, open_rounds
from games.rooms.terms import MOST_BOTS, Pace, Terms
from games.rules.catalogue import PRESETS, Preset
from games.rules.house_rules import LONGEST_WORDING, ChoiceRule
from games.web.forms import choice_field


class TermsForm(forms.Form):
    preset = forms.ChoiceField(label=_("Game"), choices=[(key, key) for key in PRESETS])
    pace = forms.ChoiceField(label=_("Pace"), choices=Pace.choices, widget=forms.RadioSelect)
    bot_count = forms.TypedChoiceField(
        label=_("Bots"), choices=[(n, n or _("None")) for n in range(MOST_BOTS + 1)], coerce=int
    )
    level = forms.ChoiceField(label=_("Their level"), choices=lambda: bots.LEVEL_NAMES.items())
    card = forms.CharField(
        label=_("Forfeit for taking a card"), max_length=LONGEST_WORDING, required=False
    )
    out = forms.CharField(
        label=_("Forfeit for going out"), max_length=LONGEST_WORDING, required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        (rule,) = (each for each in Terms().game().house_rules if each.name == open_rounds.RULE)
        assert isinstance(rule, ChoiceRule)
        self.fields["open_rounds"] = choice_field(rule)

    @staticmethod
    def initial_for(terms: Terms, forfeits: Mapping[str, str]) -> dict[str, Any]:
        level = terms.bots[0] if terms.bots else bots.DEFAULT_LEVEL
        bot_choices = {"bot_count": len(terms.bots), "level": level}
        game_choices = {"preset": terms.preset, "open_rounds": terms.open_rounds}
        return {"pace": terms.pace, **game_choices, **bot_choices, **forfeits}

    @property
    def presets(self) -> list[tuple[str, Preset, str]]:
        """As lobby/presets.html takes them."""
        return [(key, preset, preset.game.key) for key, preset in PRESETS.items()]

    def terms(self) -> Terms:
        data = self.cleaned_data
        forfeits = {occasion: data[occasion] for occasion in ("card", "out")}
        levels = [data["level"]] * data["bot_count"]
        return Terms(data["preset"], Pace(data["pace"]), forfeits, levels, data["open_rounds"])
