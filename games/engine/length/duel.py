"""The pace of Liars Duel, from whole matches between easy bots."""

from statistics import fmean

from games.engine.bots.duel.easy import choose
from games.engine.length.figures import Table, Tables
from games.engine.length.simulation import play_matches
from games.rules.duel.game import Duel

__all__ = ["choose", "mean_moves", "measure"]

_MOVES = Table("duel_moves", keyed_by=("health",))
_DUELS_A_ROW = 500


def mean_moves(game: Duel) -> float:
    (moves,) = _MOVES.row(game)
    return moves


def measure() -> Tables:
    return {
        _MOVES.name: {
            key: [fmean(tally.moves for tally in play_matches(game, _DUELS_A_ROW, seed=key))]
            for key, game in _MOVES.one_game_a_row(Duel).items()
        }
    }
