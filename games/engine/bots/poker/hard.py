"""Reads the bidding, and weighs a call against each raise and what may come of it."""

import random
from dataclasses import dataclass

import numpy as np

from games.engine.bots.poker.beliefs import imagine
from games.engine.bots.poker.lookahead import Lookahead
from games.engine.bots.poker.opponent import STRANGERS_WILDNESS, Opponent, as_wild_as, wildness
from games.engine.bots.poker.position import Position
from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView

_RAISES_WEIGHED = 24
# Moves whose worth differs by about this much are mixed, so that none gives the hand away.
_MIXING = 0.03
# It gives up this much worth to skip obvious bids, since each move can take a person a day.
_HASTE = 0.06


@dataclass(frozen=True)
class Hard:
    honest: Opponent
    strangers_wildness: float = STRANGERS_WILDNESS

    def __call__(self, game: Poker, view: SeatView, rng: random.Random) -> str:
        position = Position(game, view)
        if position.must_call:
            return CALL
        dice = np.random.default_rng(rng.getrandbits(64))
        opponents = {
            seat: as_wild_as(
                self.honest,
                wildness(game, view, seat, self.strangers_wildness),
                len(position.still_in),
            )
            for seat in {position.next_seat, *position.latest_bidders}
        }
        deals = imagine(position, opponents, dice)
        ahead = Lookahead(position, deals, opponents[position.next_seat])
        dawdling = _HASTE * position.public[ahead.bids]
        best = np.argsort(dawdling - ahead.at_a_glance())[:_RAISES_WEIGHED]
        worth = ahead.in_depth(best)

        if position.standing is not None and position.own[position.standing] < 1:
            true = position.bidding.chances(deals.together, np.array([position.standing])).mean()
            if 1 - true + dice.logistic(scale=_MIXING / 2) > worth.max():
                return CALL
        mixed = worth - dawdling[best] + dice.gumbel(scale=_MIXING, size=len(best))
        return position.code(ahead.bids[best[mixed.argmax()]])


# From `python -m tools.tuning.poker`.
choose = Hard(
    Opponent(
        doubt=0.37,
        way_out=0.96,
        suspicion=0.65,
        blur=0.31,
        whim=0.04,
        sceptics=0.15,
        care=6.13,
        comfort=0.93,
        ambition=0.08,
        bluffs=0.12,
        stretches=0.27,
    )
)
