"""House rules as data: one declaration validates a rule, builds its field and describes it."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from games.rules.errors import InvalidRules
from games.rules.language import Phrases, Text, ngettext
from games.rules.language import gettext as _
from games.rules.phrasing import listed, quoted

Rules: TypeAlias = Mapping[str, Any]

LONGEST_WORDING = 100
# Not translated: Unicode's categories of controls and surrogates.
_UNPRINTABLE = ("Cc", "Cs")


@dataclass(frozen=True)
class ChoiceRule:
    """One of a few values, each with the phrase that tells a guest what it means."""

    name: str
    _label: Text
    default: bool | int | str
    _choices: Mapping[Any, Text]

    @property
    def label(self) -> str:
        return str(self._label)

    @property
    def choices(self) -> Mapping[Any, str]:
        return Phrases(self._choices)

    def clean(self, value: object) -> object:
        # By type too, because Python takes 1 for True and 3.0 for 3.
        if type(value) is not type(self.default) or value not in self._choices:
            allowed = listed([json.dumps(choice) for choice in self.choices], "or")
            raise InvalidRules(
                _("The house rule %(rule)s must be %(values)s.")
                % {"rule": self.name, "values": allowed}
            )
        return value

    def describe(self, value: object) -> list[str]:
        return [self.choices[value]]


@dataclass(frozen=True)
class WordingRule:
    """The table's own words for some occasions."""

    name: str
    _occasions: Mapping[str, Text]
    default: None = None

    @property
    def occasions(self) -> Mapping[str, str]:
        return Phrases(self._occasions)

    def clean(self, value: object) -> dict[str, str] | None:
        if value is None:
            return None
        if not isinstance(value, dict) or not value.keys() <= self._occasions.keys():
            keys = listed(list(self.occasions))
            raise InvalidRules(
                _("The house rule %(rule)s takes a text for each of %(keys)s.")
                % {"rule": self.name, "keys": keys}
            )
        cleaned = {key: self._clean_text(key, text) for key, text in value.items()}
        return {key: text for key, text in cleaned.items() if text} or None

    def _clean_text(self, key: str, text: object) -> str:
        rule = f"{self.name}.{key}"
        if not isinstance(text, str) or len(text) > LONGEST_WORDING:
            raise InvalidRules(
                ngettext(
                    "%(rule)s must be a text of at most %(count)d character.",
                    "%(rule)s must be a text of at most %(count)d characters.",
                    LONGEST_WORDING,
                )
                % {"rule": rule, "count": LONGEST_WORDING}
            )
        line = " ".join(text.split())
        if any(unicodedata.category(char) in _UNPRINTABLE for char in line):
            raise InvalidRules(
                _("%(rule)s holds a character that cannot be shown.") % {"rule": rule}
            )
        return line

    def describe(self, value: Mapping[str, str]) -> list[str]:
        return [
            _("%(occasion)s: %(text)s") % {"occasion": label, "text": value[key]}
            for key, label in self.occasions.items()
            if key in value
        ]


HouseRule: TypeAlias = ChoiceRule | WordingRule


class PresetRules(NamedTuple):
    """House rules that a game offers under a name."""

    name: Text
    summary: Text
    rules: Rules


def complete(house_rules: Sequence[HouseRule], chosen: Rules) -> dict[str, Any]:
    """Every rule's value: the chosen ones checked, the rest at their defaults."""
    names = [rule.name for rule in house_rules]
    if chosen and not names:
        raise InvalidRules(_("This game has no house rules."))
    for name in chosen:
        if name not in names:
            raise InvalidRules(
                _("%(typed)s is not a house rule here. Try %(rules)s.")
                % {"typed": quoted(name), "rules": listed(names, "or")}
            )
    return {rule.name: rule.clean(chosen.get(rule.name, rule.default)) for rule in house_rules}


def unusual(house_rules: Sequence[HouseRule], rules: Rules) -> list[str]:
    changed = [rule for rule in house_rules if rules[rule.name] != rule.default]
    return [phrase for rule in changed for phrase in rule.describe(rules[rule.name])]
