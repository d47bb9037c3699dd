"""How bots choose a move. A strategy sees one seat's view and nothing else."""

import random
from collections.abc import Callable
from typing import Any

from games.rules.game import Game
from games.rules.state import SeatView
from games.strategies.duel import easy as easy_duel
from games.strategies.duel import hard as hard_duel
from games.strategies.duel import medium as medium_duel
from games.strategies.poker import easy as easy_poker
from games.strategies.poker import hard as hard_poker
from games.strategies.poker import medium as medium_poker

Strategy = Callable[[Any, SeatView, random.Random], str]

_STRATEGIES: dict[str, dict[str, Strategy]] = {
    "easy": {"poker": easy_poker.choose, "duel": easy_duel.choose},
    "medium": {"poker": medium_poker.choose, "duel": medium_duel.choose},
    "hard": {"poker": hard_poker.choose, "duel": hard_duel.choose},
}
LEVELS = tuple(_STRATEGIES)
DEFAULT_LEVEL = "easy"


def strategy(level: str, game: Game) -> Strategy:
    return _STRATEGIES[level][game.key]


def choose_move(level: str, game: Game, view: SeatView, rng: random.Random) -> str:
    return strategy(level, game)(game, view, rng)
