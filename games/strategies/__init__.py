"""How bots choose a move. A strategy sees one seat's view and nothing else."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from games.rules.game import Game
from games.rules.state import SeatView
from games.strategies import duel, poker

Strategy = Callable[[Any, SeatView, random.Random], str]

_STRATEGIES: dict[str, Mapping[str, Strategy]] = {"poker": poker.BY_LEVEL, "duel": duel.BY_LEVEL}
LEVELS = ("easy", "medium", "hard")
DEFAULT_LEVEL = "easy"


def strategy(level: str, game: Game) -> Strategy:
    return _STRATEGIES[game.key][level]


def choose_move(level: str, game: Game, view: SeatView, rng: random.Random) -> str:
    return strategy(level, game)(game, view, rng)
