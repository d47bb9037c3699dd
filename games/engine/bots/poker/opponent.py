"""How the hard bot expects others to play a hand, and how far it trusts each of them.

Trust follows from what a player's cards showed of their earlier bids. No fixed amount would do:
a bot that trusts enough to read an honest player is easy prey to one who always lies.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from games.engine.bots.arrays import Floats
from games.rules.poker.game import Poker
from games.rules.state import SeatView

_LEAST_CHANCE = 1e-3
_DOUBTFUL = 0.35


class Opponent(NamedTuple):
    # They call by a rule like the medium bot's, blurred over this much chance.
    doubt: float
    way_out: float
    suspicion: float
    blur: float
    # How often they call, or fail to, against that rule.
    whim: float
    # The share who would rather call any bid that they doubt, whatever raise they have.
    sceptics: float
    # They favour a raise by this power of its chance, up to `comfort`.
    care: float
    comfort: float
    # And by this power of its rarity.
    ambition: float
    # The shares of their bids that ignore their hand, and that only lean on it.
    bluffs: float
    stretches: float

    def calls(self, own: Floats, way_out: Floats, public: Floats) -> Floats:
        """The chance of a call, by the bid's chance to them and that of their likeliest raise."""
        bar = self.doubt - self.way_out * way_out + self.suspicion * public
        by_rule, by_doubt = (np.tanh((each - own) / self.blur) for each in (bar, _DOUBTFUL))
        leaning = (1 - self.sceptics) * by_rule + self.sceptics * by_doubt
        chance = np.asarray(0.5 + (0.5 - self.whim) * leaning, dtype=np.float32)
        chance[own >= 1] = 0
        chance[own <= 0] = 1
        return chance

    def raises(self, own: Floats, public: Floats) -> Floats:
        """For each hand, the chance of each of these bids, if it makes one of them in earnest."""
        appeal: Floats = np.clip(own, _LEAST_CHANCE, self.comfort) ** self.care
        appeal *= (public + 0.01) ** -self.ambition
        appeal /= appeal.sum(axis=1, keepdims=True)
        return appeal


# A stranger counts as having made this many bids, and this share of them on nothing.
_STRANGERS_BIDS = 2
STRANGERS_WILDNESS = 0.35
_BIDS_REMEMBERED = 10
# Anybody's hand would do for a bid that is this likely to a spectator.
_TELLS_NOTHING = 0.9
_WILDEST = {"bluffs": 0.75, "stretches": 0.1, "sceptics": 0.7}


def wildness(game: Poker, view: SeatView, seat: int, at_first: float) -> float:
    """From 0, if their hand always backed their bids, to 1, if it never did."""
    unbacked: list[bool] = []
    for deal, bids in reversed(view.shown):
        seats = tuple(
            replace(standing, cards=len(hand))
            for standing, hand in zip(view.seats, deal.hands, strict=True)
        )
        watching = replace(view, hand=None, board=deal.board, seats=seats)
        holding = replace(watching, hand=deal.hands[seat])
        for code in (bid.code for bid in reversed(bids) if bid.seat == seat):
            if len(unbacked) < _BIDS_REMEMBERED:
                public = game.chance(watching, code)
                unbacked += [game.chance(holding, code) < public] * (public < _TELLS_NOTHING)
    return (sum(unbacked) + _STRANGERS_BIDS * at_first) / (len(unbacked) + _STRANGERS_BIDS)


def as_wild_as(honest: Opponent, wildness: float, players: int) -> Opponent:
    # The more hands there are, the less the bidder's can excuse, and the more people call.
    honest = honest._replace(sceptics=max(honest.sceptics, 1 - 2 / players))
    changes = {name: (most - getattr(honest, name)) * wildness for name, most in _WILDEST.items()}
    return honest._replace(**{name: getattr(honest, name) + by for name, by in changes.items()})
