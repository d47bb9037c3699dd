"""Finds a game's model of its pace, in the module named by its key. A game may have none."""

import random
from functools import cache
from typing import Any, Protocol, cast

from games.engine.length.figures import Tables
from games.rules.catalogue import module_in
from games.rules.state import SeatView


class Model(Protocol):
    def choose(self, game: Any, view: SeatView, rng: random.Random) -> str:
        """The move of a simulated player."""

    def measure(self) -> Tables:
        """Simulates the play behind the game's own tables of figures."""

    def mean_moves(self, game: Any) -> float:
        """Looked up in those tables."""


@cache
def model_of(key: str) -> Model | None:
    return cast(Model | None, module_in("games.engine.length", key))
