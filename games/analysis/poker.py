"""Liar's Poker is counted in showdowns, with a reading of the bids."""

from functools import partial

from games.analysis.general import priced
from games.analysis.rounds import SeenRound, Stake
from games.rules.poker.game import Poker
from games.strategies.poker.reading import chance_when_called


def stakes(game: Poker, round: SeenRound) -> list[Stake]:
    """By the odds alone, every good read would look like a fluke."""
    return priced(game, round, partial(chance_when_called, game))
