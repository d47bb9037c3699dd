"""The strongest opponent: it reads the bets, mixes its moves and plays to win the match."""

import random
from functools import cache

from games.rules.duel.game import Duel
from games.rules.state import SeatView
from games.strategies.duel.network import TRAINED, Network, mixed
from games.strategies.duel.positions import MOVES, Positions
from games.strategies.duel.stakes import Floats

# Against the best move's chance. Anything rarer is more likely a blunder than a bluff.
_RAREST = 0.05


def choose(game: Duel, view: SeatView, rng: random.Random) -> str:
    return rng.choices(MOVES, policy(view).tolist())[0]


def policy(view: SeatView) -> Floats:
    """The chance that it makes each of `MOVES`."""
    chances: Floats = mixed(_network().worth(Positions.seen_in(view)))[0]
    chances[chances < _RAREST * chances.max()] = 0
    chances /= chances.sum()
    return chances


@cache
def _network() -> Network:
    return Network.load(TRAINED)
