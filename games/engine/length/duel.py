"""The length of a Liars Duel, from whole matches between easy bots."""

from games.engine.length.figures import Measurement
from games.rules.duel.game import Duel

MOVES = Measurement("duel_moves", depends_on=("health",))


def mean_moves(game: Duel) -> float:
    (moves,) = MOVES.row(game)
    return moves
