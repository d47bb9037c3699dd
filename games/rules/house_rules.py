"""House rules as data: one declaration validates a rule, builds its field and describes it."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from games.rules.english import listed, quoted
from games.rules.errors import InvalidRules

Rules: TypeAlias = Mapping[str, Any]

LONGEST_WORDING = 100


@dataclass(frozen=True)
class ChoiceRule:
    """One of a few values, each with the phrase that tells a guest what it means."""

    name: str
    label: str
    default: bool | int | str
    choices: Mapping[Any, str]

    def clean(self, value: object) -> object:
        # By type too, because Python takes 1 for True and 3.0 for 3.
        if type(value) is not type(self.default) or value not in self.choices:
            allowed = listed([json.dumps(choice) for choice in self.choices], "or")
            raise InvalidRules(f"The house rule {self.name} must be {allowed}.")
        return value

    def describe(self, value: object) -> list[str]:
        return [self.choices[value]]


@dataclass(frozen=True)
class WordingRule:
    """The table's own words for some occasions."""

    name: str
    occasions: Mapping[str, str]
    default: None = None

    def clean(self, value: object) -> dict[str, str] | None:
        if value is None:
            return None
        if not isinstance(value, dict) or not value.keys() <= self.occasions.keys():
            keys = listed(list(self.occasions))
            raise InvalidRules(f"The house rule {self.name} takes a text for each of {keys}.")
        cleaned = {key: self._clean_text(key, text) for key, text in value.items()}
        return {key: text for key, text in cleaned.items() if text} or None

    def _clean_text(self, key: str, text: object) -> str:
        if not isinstance(text, str) or len(text) > LONGEST_WORDING:
            raise InvalidRules(
                f"{self.name}.{key} must be a text of at most {LONGEST_WORDING} characters."
            )
        line = " ".join(text.split())
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in line):
            raise InvalidRules(f"{self.name}.{key} holds a character that cannot be shown.")
        return line

    def describe(self, value: Mapping[str, str]) -> list[str]:
        return [f"{label}: {value[key]}" for key, label in self.occasions.items() if key in value]


HouseRule: TypeAlias = ChoiceRule | WordingRule


def complete(house_rules: Sequence[HouseRule], chosen: Rules) -> dict[str, Any]:
    """Every rule's value: the chosen ones checked, the rest at their defaults."""
    names = [rule.name for rule in house_rules]
    for name in chosen:
        if name not in names:
            raise InvalidRules(
                f"{quoted(name)} is not a house rule here. Try {listed(names, 'or')}."
            )
    return {rule.name: rule.clean(chosen.get(rule.name, rule.default)) for rule in house_rules}


def unusual(house_rules: Sequence[HouseRule], rules: Rules) -> list[str]:
    changed = [rule for rule in house_rules if rules[rule.name] != rule.default]
    return [phrase for rule in changed for phrase in rule.describe(rules[rule.name])]
