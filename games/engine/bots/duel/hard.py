"""The strongest opponent: it reads the bets, mixes its moves and plays to win the match."""

import random
from functools import cache

import numpy as np

from games.engine.bots.arrays import Flags, Floats
from games.engine.bots.duel.network import TRAINED, Network, mixed
from games.engine.bots.duel.positions import (
    DRAW,
    MOVES,
    RANK_OF,
    TOKENS_OF,
    Positions,
    expected_damage,
)
from games.rules.duel.game import Duel
from games.rules.state import SeatView

# Against the best move's chance. Anything rarer is more likely a blunder than a bluff.
_RAREST = 0.05
# If no move has this chance, the network sees nothing to choose by, as in a match all but decided.
_UNDECIDED = 0.25
# The points that each point of likely damage then adds, so that it does not bet at random.
_TIEBREAK = 0.25


def choose(game: Duel, view: SeatView, rng: random.Random) -> str:
    return rng.choices(MOVES, policy(Positions.seen_in(view))[0].tolist())[0]


def policy(positions: Positions) -> Floats:
    """The chance that it makes each of `MOVES`."""
    worth = _network().worth(positions)
    # The network only estimates, so it is not asked about what the cards already prove.
    wins, loses = _settled_by_drawing(positions)
    legal = positions.legal()
    worth[wins & legal[:, DRAW], :DRAW] = -np.inf
    worth[loses & legal[:, :DRAW].any(axis=1), DRAW] = -np.inf
    undecided = mixed(worth).max(axis=1, keepdims=True) < _UNDECIDED
    chances = mixed(np.where(undecided, worth + _TIEBREAK * expected_damage(positions), worth))
    chances[chances < _RAREST * chances.max(axis=1, keepdims=True)] = 0
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def _settled_by_drawing(positions: Positions) -> tuple[Flags, Flags]:
    """Where a DRAW is sure to win the match, and where it is sure to lose it."""
    cards, health, other_health, _ = positions.situations.T
    shots = positions.bets[:, :2]
    tokens, held = TOKENS_OF[shots], np.take_along_axis(positions.own, RANK_OF[shots], axis=1)
    least_taken, least_dealt = (tokens * (held >= tokens)).T
    most_taken, most_dealt = (tokens * (held + cards[:, None] >= tokens)).T
    lead, last_round = health - other_health, cards == 1
    outlasts = last_round & (health > most_taken) & (lead + least_dealt > most_taken)
    falls = (least_taken >= health) | (last_round & (lead + most_dealt < least_taken))
    return (least_dealt >= other_health) | outlasts, falls & (most_dealt < other_health)


@cache
def _network() -> Network:
    return Network.load(TRAINED)
