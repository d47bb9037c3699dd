"""How long a match takes, looked up in figures that `tools.pace` measures by simulated play.

A game has an estimate if a module here is named by its key and has a `mean_moves`.
"""

from contextlib import suppress

from games.rules.catalogue import PRESETS, Preset, module_in
from games.rules.errors import InvalidRules
from games.rules.game import Game

_SHORT_ENOUGH = 0.75


def expected_moves(game: Game) -> int | None:
    """The mean number of bids and calls in a match. None for a game that has no model."""
    model = module_in(__name__, game.key)
    return round(model.mean_moves(game)) if model else None


def shorter_preset(game: Game) -> tuple[Preset, int] | None:
    """The shortest preset for these seats, and its moves, if it saves at least a quarter."""
    usual, shorter = expected_moves(game), []
    for preset in PRESETS.values():
        if usual and preset.game is type(game):
            with suppress(InvalidRules):
                moves = expected_moves(preset.game(preset.rules, game.seat_count))
                if moves and moves <= _SHORT_ENOUGH * usual:
                    shorter.append((preset, moves))
    return min(shorter, key=lambda offer: offer[1], default=None)
