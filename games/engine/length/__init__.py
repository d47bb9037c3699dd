"""How much play a match takes, looked up in figures that `tools.pace` measures by simulation.

A game has an estimate if a module here is named by its key and has a `mean_play`.
"""

from contextlib import suppress

from games.engine import open_rounds
from games.engine.length.figures import Play
from games.rules.catalogue import PRESETS, Preset, module_in
from games.rules.errors import InvalidRules
from games.rules.game import Game

_SHORT_ENOUGH = 0.75


def expected_play(game: Game) -> Play | None:
    """None for a game that has no model."""
    model = module_in(__name__, game.key)
    return model.mean_play(game) if model else None


def shorter_preset(game: Game) -> tuple[Preset, Play] | None:
    """The shortest preset at these seats and rounds at once, if it saves at least a quarter."""
    usual, shorter = expected_play(game), []
    for preset in PRESETS.values():
        if usual and preset.game is type(game):
            with suppress(InvalidRules):
                other = preset.game(preset.rules, game.seat_count)
                play = expected_play(open_rounds.set_to(other, game.open_rounds))
                if play and play.waits <= _SHORT_ENOUGH * usual.waits:
                    shorter.append((preset, play))
    return min(shorter, key=lambda offer: offer[1].waits, default=None)
