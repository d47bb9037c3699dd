"""The pace of Liar's Poker: how long a round takes, and which rounds a match goes through."""

import random
from itertools import chain

from games.engine.length.figures import Table, Tables
from games.engine.length.poker.losses import fit_edge, match_totals
from games.engine.length.poker.player import choose
from games.engine.length.poker.rounds import fit_rates, play_round
from games.rules.poker.game import Poker

__all__ = ["choose", "mean_moves", "measure"]

# The moves that a round takes: in itself, for each player in it, and for each card held.
_RATES = Table("poker_rates", keyed_by=("wild_twos", "order", "board"))
# Rounds, players and cards held, each summed over the rounds of a mean match.
_TOTALS = Table("poker_totals", keyed_by=("seats", "start_cards", "out_at", "ending"))
_ROUNDS_A_ROW = 500


def mean_moves(game: Poker) -> float:
    rates, totals = _RATES.row(game), _TOTALS.row(game)
    return sum(rate * total for rate, total in zip(rates, totals, strict=True))


def measure() -> Tables:
    rounds = {}
    for key, game in _RATES.one_game_a_row(Poker).items():
        rng = random.Random(key)
        rounds[key] = [play_round(game.rules, rng) for _ in range(_ROUNDS_A_ROW)]
    edge = fit_edge(list(chain(*rounds.values())))
    return {
        _RATES.name: {key: fit_rates(played) for key, played in rounds.items()},
        _TOTALS.name: {
            key: match_totals(game, edge) for key, game in _TOTALS.one_game_a_row(Poker).items()
        },
    }
