"""A steady opponent: exact odds on its own hand, with tuned weights. It reads no bets."""

import random
from typing import NamedTuple

from games.rules.duel.bets import BETS, parse_bet
from games.rules.duel.game import Duel
from games.rules.state import CALL, SeatView

_RAISES_LEFT = {code: left for left, code in enumerate(reversed(BETS))}


class Style(NamedTuple):
    """What things are worth, in points of damage."""

    # A high bet leaves the other few to choose from. That is worth most to the opener.
    opening_squeeze: float
    later_squeeze: float
    # The number of raises left at which a squeeze is worth half.
    squeeze_reach: float
    # Above 1, a bet that needs the other's cards counts for less than its odds.
    caution: float
    first_shot: float
    # How much the other's likely damage counts against drawing.
    fear: float

    def choose(self, game: Duel, view: SeatView, rng: random.Random) -> str:
        return max(game.legal_moves(view), key=lambda move: self._worth(game, view, move))

    def _worth(self, game: Duel, view: SeatView, move: str) -> float:
        if move != CALL:
            squeeze = self.later_squeeze if view.bids else self.opening_squeeze
            tightness = 0.5 ** (_RAISES_LEFT[move] / self.squeeze_reach)
            return self._damage(game, view, move) + squeeze * float(tightness)
        *earlier, theirs = view.bids
        own = self._damage(game, view, earlier[-1].code) if earlier else 0
        threat = parse_bet(theirs.code).tokens * float(game.chance(view, theirs.code))
        return own + self.first_shot - self.fear * threat

    def _damage(self, game: Duel, view: SeatView, code: str) -> float:
        assert view.seat is not None
        useful = min(parse_bet(code).tokens, view.seats[1 - view.seat].health or 0)
        return useful * float(float(game.chance(view, code)) ** self.caution)


# From `python -m tools.tuning.duel`.
TUNED = Style(
    opening_squeeze=1, later_squeeze=0.1, squeeze_reach=2, caution=1, first_shot=0.3, fear=0
)
choose = TUNED.choose
