"""Liar's Poker is counted in showdowns, priced by the odds and by a reading of the bids."""

from functools import partial

import numpy as np

from games.engine.analysis.general import priced
from games.engine.analysis.rounds import SeenRound, Stake
from games.engine.bots.poker import hard
from games.engine.bots.poker.beliefs import imagine
from games.engine.bots.poker.opponent import as_wild_as
from games.engine.bots.poker.position import Position
from games.rules.poker.game import Poker
from games.rules.state import SeatView

_WILDNESS = 0.1
# Earlier bidders tell little more, and a review reads every round.
_PLAYERS_READ = 3


def chance_when_called(game: Poker, view: SeatView) -> float:
    """Of the standing bid, to the seat that made it. The same view always gives the same."""
    position = Position(game, view)
    assert position.standing is not None
    bid, chances = np.array([position.standing]), position.bidding.chances
    if (own := position.own[position.standing]) in (0, 1):
        return float(own)
    opponent = as_wild_as(hard.choose.honest, _WILDNESS, len(position.still_in))
    seats = [*dict.fromkeys(position.latest_bidders)][:_PLAYERS_READ]
    deals = imagine(position, dict.fromkeys(seats, opponent), np.random.default_rng(0))
    true = chances(deals.together, bid)[:, 0]
    if not len(position.raises):
        return float(true.mean())
    # A call that was not forced says something too.
    way_out = chances(deals.next_players, position.plausible_raises(position.standing)).max(axis=1)
    calls = opponent.calls(chances(deals.next_players, bid)[:, 0], way_out, position.public[bid])
    return float(np.average(true, weights=calls + opponent.whim))


def stakes(game: Poker, round: SeenRound) -> list[Stake]:
    """By the odds alone, every good read would look like a fluke."""
    return priced(game, round, partial(chance_when_called, game))
