"""The length of a match, looked up in the measured figures."""

from contextlib import suppress

from games.engine.length.game_models import model_of
from games.rules.catalogue import PRESETS, Preset
from games.rules.errors import InvalidRules
from games.rules.game import Game

_MOST_OF_THE_LENGTH = 0.75


def expected_moves(game: Game) -> int | None:
    """The mean number of bids and calls in a match. None for a game that has no model."""
    model = model_of(game.key)
    return round(model.mean_moves(game)) if model else None


def shorter_preset(game: Game) -> tuple[Preset, int] | None:
    """The shortest preset for these seats, and its moves, if it saves at least a quarter."""
    usual, shorter = expected_moves(game), []
    for preset in PRESETS.values():
        if usual and preset.game is type(game):
            with suppress(InvalidRules):
                moves = expected_moves(preset.game(preset.rules, game.seat_count))
                if moves and moves <= _MOST_OF_THE_LENGTH * usual:
                    shorter.append((preset, moves))
    return min(shorter, key=lambda offer: offer[1], default=None)
