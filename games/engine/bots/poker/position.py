"""One seat's view of a round, in the terms of `bidding`."""

import numpy as np

from games.engine.bots.arrays import Indexes
from games.engine.bots.poker.bidding import bidding_of
from games.engine.bots.poker.bulk_odds import as_row
from games.rules.poker.game import Poker
from games.rules.state import SeatView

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
        every_bid = np.arange(len(self.bidding.bids))
        # Each bid's chance from this seat, and to a spectator.
        self.own = self.bidding.chances(self.known[None], every_bid)[0]
        self.public = self.bidding.chances(self.board[None], every_bid)[0]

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
