"""Deals many rounds at once and plays them to the end."""

from collections.abc import Callable
from itertools import cycle

import numpy as np

from games.engine.bots.arrays import Floats, Ints
from games.engine.bots.duel.positions import DRAW, counted
from games.rules.duel.bets import COPIES, TRACK
from games.rules.duel.game import ROUNDS
from tools.duel_training.positions import Deals

# Given some positions and the rows that they began in, a move for each.
Player = Callable[[Deals, Ints], Ints]
_DECK = np.arange(len(TRACK)).repeat(COPIES)


def dealt(situations: Ints, rng: np.random.Generator) -> Deals:
    decks = rng.permuted(np.tile(_DECK, (len(situations), 1)), axis=1)
    own, other = np.zeros((2, len(situations), len(TRACK)), np.int64)
    for cards in range(1, ROUNDS + 1):
        rows = situations[:, 0] == cards
        own[rows], other[rows] = counted(decks[rows, :cards]), counted(decks[rows, -cards:])
    return Deals.opening(own, other, situations)


def sampled(chances: Floats, rng: np.random.Generator) -> Ints:
    totals = chances.cumsum(axis=1)
    lots = (1 - rng.random((len(chances), 1), np.float32)) * totals[:, -1:]
    moves: Ints = (totals >= lots).argmax(axis=1)
    return moves


def play_out(positions: Deals, players: tuple[Player, Player], stakes: Floats) -> Floats:
    """What each round ends up worth to the first player, in a table of stakes that sums to 0."""
    results, rows = np.zeros(len(positions), np.float32), np.arange(len(positions))
    for player, sign in cycle(zip(players, (1, -1), strict=True)):
        moves = player(positions, rows)
        over = moves == DRAW
        results[rows[over]] = sign * positions[over].drawn(stakes)
        if over.all():
            break
        positions, rows = positions[~over].after(moves[~over]), rows[~over]
    return results
