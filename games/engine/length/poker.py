"""The length of Liar's Poker: the moves in a round, times the rounds in a match."""

from games.engine.length.figures import Measurement
from games.rules.poker.game import Poker

# The moves that a round takes: in itself, for each player in it, and for each card held.
RATES = Measurement("poker_rates", depends_on=("wild_twos", "order", "board"))
# Rounds, players and cards held, each summed over the rounds of a mean match.
TOTALS = Measurement("poker_totals", depends_on=("seats", "start_cards", "out_at", "ending"))


def mean_moves(game: Poker) -> float:
    rates, totals = RATES.row(game), TOTALS.row(game)
    return sum(rate * total for rate, total in zip(rates, totals, strict=True))
