"""The generated file of measurements: tables of rows, each keyed by the rules it depends on."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from games.rules.errors import InvalidRules
from games.rules.game import Game
from games.rules.house_rules import ChoiceRule

AnyGame = TypeVar("AnyGame", bound=Game)
Tables: TypeAlias = Mapping[str, Mapping[str, Sequence[float]]]

PATH = Path(__file__).with_name("figures.json")


class Table(NamedTuple):
    name: str
    # House rules, or "seats".
    keyed_by: tuple[str, ...]

    def row(self, game: Game) -> Sequence[float]:
        return _tables()[self.name][self._key(game)]

    def one_game_a_row(self, kind: type[AnyGame]) -> dict[str, AnyGame]:
        return {self._key(game): game for game in every_game(kind)}

    def _key(self, game: Game) -> str:
        settings = {"seats": game.seat_count, **game.rules}
        return " ".join(str(settings[name]) for name in self.keyed_by)


def every_game(kind: type[AnyGame]) -> Iterator[AnyGame]:
    """At each seat count, under each valid combination of the rules that bear on play."""
    choices = {rule.name: rule.choices for rule in kind.house_rules if isinstance(rule, ChoiceRule)}
    for seat_count, values in product(kind.seat_counts, product(*choices.values())):
        with suppress(InvalidRules):
            yield kind(dict(zip(choices, values, strict=True)), seat_count)


def write(tables: Tables) -> None:
    """One row to a line, so that a change can be read in a diff."""
    blocks = []
    for name, rows in tables.items():
        lines = (f'    "{at}": {[round(figure, 3) for figure in row]}' for at, row in rows.items())
        blocks.append(f'  "{name}": {{\n' + ",\n".join(lines) + "\n  }")
    PATH.write_text("{\n" + ",\n".join(blocks) + "\n}\n")
    _tables.cache_clear()


@cache
def _tables() -> Tables:
    tables: Tables = json.loads(PATH.read_text())
    return tables
