"""What each ending of a round is worth, from the chance of winning the match after it."""

import numpy as np

from games.engine.bots.arrays import Floats
from games.rules.duel.bets import TOKENS
from games.rules.duel.game import ROUNDS

MOST_HEALTH = 18
# A seat's situation: cards in each hand, its health, the other's health, and whether it opened.
SITUATIONS = (ROUNDS + 1, MOST_HEALTH + 1, MOST_HEALTH + 1, 2)
_DAMAGE = np.arange(TOKENS.stop)
# Damage counts a little for itself, so that a match already decided is still played sensibly.
_PRIDE = 0.002
# Every situation's endings span this many points, which makes a point about one of damage.
_SPAN = 6


class Stakes:
    """Tables indexed by situation, who draws (0 for the seat), damage dealt and damage taken.

    `outlook` is the opener's chance of winning the match, a draw counting half, by cards in each
    hand, the opener's health and the other's.
    """

    def __init__(self, outlook: Floats) -> None:
        self.outlook = outlook
        self.chances = _chances(outlook)
        worth = self.chances + _PRIDE * (_DAMAGE[:, None] - _DAMAGE)
        worth -= worth[..., :1, :1]
        span = np.ptp(worth, axis=(-3, -2, -1), keepdims=True)
        self.points: Floats = (worth * _SPAN / span).astype(np.float32)


def _chances(outlook: Floats) -> Floats:
    cards, own, other, opened, other_draws, dealt, taken = np.indices(
        (*SITUATIONS, 2, len(_DAMAGE), len(_DAMAGE)), sparse=True
    )
    own, other = np.maximum(own - taken, 0), np.maximum(other - dealt, 0)
    opens_next = np.where(own == other, 1 - opened, own < other)
    playing_on = np.where(
        opens_next, outlook[cards - 1, own, other], 1 - outlook[cards - 1, other, own]
    )
    chances = np.select(
        [(own == 0) & (other == 0), own == 0, other == 0, cards == 1],
        [1 - other_draws, 0, 1, (1 + np.sign(own - other)) / 2],
        playing_on,
    )
    return chances.astype(np.float32)
