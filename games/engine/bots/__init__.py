"""How bots choose a move. A strategy sees one seat's view and nothing else."""

import random
from collections.abc import Callable
from importlib import import_module
from typing import Any

from games.rules.catalogue import GAMES
from games.rules.game import Game
from games.rules.language import Phrases, pgettext_lazy
from games.rules.state import SeatView

Strategy = Callable[[Any, SeatView, random.Random], str]

LEVEL_NAMES = Phrases(
    {
        "easy": pgettext_lazy("level of a bot", "Easy"),
        "medium": pgettext_lazy("level of a bot", "Medium"),
        "hard": pgettext_lazy("level of a bot", "Hard"),
    }
)
LEVELS = tuple(LEVEL_NAMES)
DEFAULT_LEVEL = "easy"


def _by_level(key: str) -> dict[str, Strategy]:
    """One `choose` may serve every level. Otherwise each level has a module, with its own."""
    own = import_module(f"{__name__}.{key}")
    if hasattr(own, "choose"):
        return dict.fromkeys(LEVELS, own.choose)
    return {level: import_module(f"{own.__name__}.{level}").choose for level in LEVELS}


_STRATEGIES = {key: _by_level(key) for key in GAMES}


def strategy(level: str, game: Game) -> Strategy:
    return _STRATEGIES[game.key][level]


def choose_move(level: str, game: Game, view: SeatView, rng: random.Random) -> str:
    return strategy(level, game)(game, view, rng)
