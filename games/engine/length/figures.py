"""Reads the measurements in figures.json, which `tools.pace` writes."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from games.rules.game import Game

# By a measurement's name, and then by a game's key in it.
Figures: TypeAlias = Mapping[str, Mapping[str, Sequence[float]]]

PATH = Path(__file__).with_name("figures.json")


class Play(NamedTuple):
    """What a mean match takes."""

    # Bids and calls.
    moves: float
    # Turns handed on, each of which waits for its player to look in.
    waits: float


class Measurement(NamedTuple):
    """It has a row of figures for each combination of the settings that it depends on."""

    name: str
    # House rules, or "seats".
    depends_on: tuple[str, ...]

    def row(self, game: Game) -> Sequence[float]:
        return load()[self.name][self.key(game)]

    def key(self, game: Game) -> str:
        settings = {"seats": game.seat_count, **game.rules}
        return " ".join(str(settings[name]) for name in self.depends_on)


@cache
def load() -> Figures:
    figures: Figures = json.loads(PATH.read_text())
    return figures
