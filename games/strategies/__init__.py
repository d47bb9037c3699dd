"""How bots choose a move. A strategy sees one seat's view and nothing else."""

import random
from collections.abc import Callable
from typing import Any

from games.rules.game import Game
from games.rules.state import SeatView
from games.strategies import easy_duel, easy_poker

_STRATEGIES: dict[str, dict[str, Callable[[Any, SeatView, random.Random], str]]] = {
    "easy": {"poker": easy_poker.choose, "duel": easy_duel.choose},
}
LEVELS = tuple(_STRATEGIES)
DEFAULT_LEVEL = "easy"


def choose_move(level: str, game: Game, view: SeatView, rng: random.Random) -> str:
    return _STRATEGIES[level][game.key](game, view, rng)
