"""What each raise is worth: the chance of not losing the round, two moves on."""

import numpy as np

from games.engine.bots.arrays import Floats, Indexes
from games.engine.bots.poker.beliefs import Deals
from games.engine.bots.poker.opponent import Opponent
from games.engine.bots.poker.position import Position

_ANSWERS_WEIGHED = 64
_PROMISING = 80
_DEALS_GLANCED_AT = 32
# A raise that holds up does not always end the round in our favour.
_WORTH_OF_A_TRUE_RAISE = 0.85
# The bids go on rising round the table, so each player is likelier to call than the last.
_SURVIVAL_A_SEAT = 0.8
_TINY = 1e-20


class Lookahead:
    """Its arrays have a row for each deal, and a column for each of `bids`."""

    def __init__(self, position: Position, deals: Deals, opponent: Opponent) -> None:
        plausible = position.plausible_raises(position.standing)
        self.bids = np.union1d(plausible, _promising(position, deals))
        self._bidding, self._players = position.bidding, len(position.still_in)
        self._true = self._bidding.chances(deals.together, self.bids)

        theirs, public = self._bidding.chances(deals.next_players, self.bids), position.public
        way_out = np.zeros_like(theirs)
        way_out[:, :-1] = np.maximum.accumulate(theirs[:, :0:-1], axis=1)[:, ::-1]
        self._called = opponent.calls(theirs, way_out, public[self.bids])
        self._passed = 1 - self._called.mean(axis=0)
        earnest = opponent.raises(theirs, public[self.bids])
        self._answers = (1 - opponent.bluffs) * earnest + opponent.bluffs * earnest.mean(axis=0)

    def at_a_glance(self) -> Floats:
        """For every bid, taking it that all are equally at risk once it has been raised."""
        worth: Floats = 1 - self._caught(slice(None)) - self._passed / (2.0 * (self._players - 1))
        return worth

    def in_depth(self, columns: Indexes) -> Floats:
        """For a few bids, taking it that we meet each answer with a call or our likeliest raise."""
        legal = self._bidding.beats(self.bids, self.bids[columns]).astype(np.float32)
        raised: Floats = (1 - self._called[:, columns]) / (self._answers @ legal + _TINY)
        raised /= len(self._true)
        # From here on, a row for each of our bids and a column for each answer.
        heard = raised.T @ self._answers * legal.T
        lost_by_calling = raised.T @ (self._answers * self._true) * legal.T
        lost_by_raising = heard * (1 - self._raising_again(heard, raised.mean(axis=1)))
        comes_back = (self._passed * _SURVIVAL_A_SEAT) ** (self._players - 2)
        lost_later = np.minimum(lost_by_calling, lost_by_raising) @ comes_back
        worth: Floats = 1 - self._caught(columns) - lost_later
        return worth

    def _caught(self, columns: Indexes | slice) -> Floats:
        chance: Floats = (self._called[:, columns] * (1 - self._true[:, columns])).mean(axis=0)
        return chance

    def _raising_again(self, heard: Floats, deal_weights: Floats) -> Floats:
        """The worth of our likeliest raise over each answer, given what that answer tells us."""
        likeliest = np.argsort(-heard.sum(axis=0))[:_ANSWERS_WEIGHED]
        weights = self._answers[:, likeliest].T * deal_weights
        true = weights @ self._true / (weights.sum(axis=1, keepdims=True) + _TINY)
        best = (true * self._bidding.beats(self.bids, self.bids[likeliest]).T).max(axis=1)
        worth = np.full(len(self.bids), best.mean(), dtype=np.float32)
        worth[likeliest] = best
        return worth * _WORTH_OF_A_TRUE_RAISE


def _promising(position: Position, deals: Deals) -> Indexes:
    """The likeliest raises, and those that are likelier than they look."""
    raises = position.raises
    true = position.bidding.chances(deals.together[:_DEALS_GLANCED_AT], raises).mean(axis=0)
    merits = np.array([true, true - position.public[raises] / 2])
    return raises[np.argsort(-merits, axis=1)[:, :_PROMISING].ravel()]
