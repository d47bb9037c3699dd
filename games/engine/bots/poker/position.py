"""One seat's view of a round as arrays: which bids fit, which raise which, and their chances."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from games.engine.bots.arrays import Floats, Indexes
from games.engine.bots.poker.bulk_odds import as_row, bulk_odds
from games.rules.poker import all_bids, odds_order
from games.rules.poker.game import Poker
from games.rules.poker.order import WEIGHT_TO_DROP_A_FAMILY
from games.rules.state import SeatView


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


# A raise is left out of account if it is this much less likely than the likeliest.
_FAR_FETCHED = 0.003
# A large table has thousands of others. An even sample of them stands for all.
_MOST_PLAUSIBLE = 600


class Position:
    def __init__(self, game: Poker, view: SeatView) -> None:
        self.game, self._view = game, view
        self.bidding = bidding_of(view.cards_in_play, game.wild_twos, game.by_odds)
        self._bids = [self.bidding.numbers[bid.code] for bid in view.bids]
        self.standing = self._bids[-1] if self._bids else None
        self.raises = self.bidding.raises(self.standing)
        self.still_in, self.next_seat = view.still_in, view.next_seat

        self.board, self.known = as_row(view.board), as_row((*(view.hand or ()), *view.board))
        self.own = self._chances_from(self.known)

    @cached_property
    def public(self) -> Floats:
        """Each bid's chance to a spectator, as `own` is from this seat."""
        return self._chances_from(self.board)

    def _chances_from(self, cards: Floats) -> Floats:
        every_bid = np.arange(len(self.bidding.bids))
        chances: Floats = self.bidding.chances(cards[None], every_bid)[0]
        return chances

    def code(self, bid: int) -> str:
        return str(self.bidding.bids[bid])

    @property
    def must_call(self) -> bool:
        """Whether the seat's own cards leave nothing to weigh."""
        if self.standing is None:
            return False
        if self.own[self.standing] == 1:
            return not len(self.raises)
        return not (self.own[self.standing] and self.own[self.raises].any())

    @property
    def latest_bidders(self) -> list[int]:
        return [bid.seat for bid in reversed(self._view.bids) if bid.seat != self._view.seat]

    def hand_size(self, seat: int) -> int:
        return self._view.seats[seat].cards

    def bids_of(self, seat: int) -> list[tuple[int | None, int]]:
        """Each of the seat's bids, after the one that it raised."""
        steps = zip(self._view.bids, [None, *self._bids], self._bids, strict=False)
        return [(old, new) for placed, old, new in steps if placed.seat == seat]

    def plausible_raises(self, old: int | None, besides: int | None = None) -> Indexes:
        raises = self.bidding.raises(old)
        chances = self.public[raises]
        kept = np.extract((chances >= _FAR_FETCHED * chances.max()) & (raises != besides), raises)
        return kept[:: 1 + len(kept) // _MOST_PLAUSIBLE]
