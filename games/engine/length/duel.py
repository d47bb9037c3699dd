"""The length of a Liars Duel, from whole matches between easy bots."""

from games.engine.length.figures import Measurement, Play
from games.rules.duel.game import Duel

PLAY = Measurement("duel_play", depends_on=("health",))


def mean_play(game: Duel) -> Play:
    return Play(*PLAY.row(game))
