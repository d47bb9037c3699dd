"""The bids of one round, as arrays: which fit, which raise which, and how likely they are."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.engine.bots.arrays import Floats, Indexes
from games.engine.bots.poker.bulk_odds import bulk_odds
from games.rules.poker import all_bids, odds_order
from games.rules.poker.order import WEIGHT_TO_DROP_A_FAMILY


class Bidding:
    """The bids that fit, numbered from the lowest."""

    def __init__(self, cards_in_play: int, wild_twos: bool, by_odds: bool) -> None:
        self._odds, self._cards_in_play = bulk_odds(wild_twos), cards_in_play
        self.bids = (odds_order if by_odds else all_bids)(cards_in_play, wild_twos)
        self.numbers = {str(bid): number for number, bid in enumerate(self.bids)}
        listed = {str(bid): number for number, bid in enumerate(self._odds.bids)}
        self._listed = np.array([listed[code] for code in self.numbers])
        # In the true-odds order any later bid is a raise, as if all were of one family.
        self._family = np.array([0 if by_odds else bid.family for bid in self.bids])
        self._weight = np.array([bid.weight for bid in self.bids])

    def chances(self, hands: Floats, bids: Indexes) -> Floats:
        return self._odds.chances(hands, self._listed[bids], self._cards_in_play)

    def beats(self, new: Indexes, old: Indexes) -> NDArray[np.bool_]:
        """A row for each new bid, and a column for each old one."""
        new = new[:, None]
        high_enough = (self._family[new] >= self._family[old]) | (
            self._weight[new] >= self._weight[old] + WEIGHT_TO_DROP_A_FAMILY
        )
        return np.asarray((new > old) & high_enough)

    def raises(self, old: int | None) -> Indexes:
        every = np.arange(len(self.bids))
        return every if old is None else np.flatnonzero(self.beats(every, np.array([old])))


bidding_of = lru_cache(maxsize=32)(Bidding)
