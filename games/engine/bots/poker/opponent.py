"""How the hard bot expects anyone else to play a hand. It is loose enough to fit most players."""

from typing import NamedTuple

import numpy as np

from games.engine.bots.arrays import Floats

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
