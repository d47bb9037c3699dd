"""Liar's Poker is counted in showdowns, with a reading of the bids."""

from functools import partial

from games.engine.analysis.general import priced
from games.engine.analysis.rounds import SeenRound, Stake
from games.engine.bots.poker.reading import chance_when_called
from games.rules.poker.game import Poker


def stakes(game: Poker, round: SeenRound) -> list[Stake]:
    """By the odds alone, every good read would look like a fluke."""
    return priced(game, round, partial(chance_when_called, game))
