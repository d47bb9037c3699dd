"""The length of Liar's Poker: the moves in a round, times the rounds in a match."""

from games.engine.length.figures import Measurement, Play
from games.rules.poker.game import Poker

# The moves that a round takes: in itself, for each player in it, and for each card held.
RATES = Measurement("poker_rates", depends_on=("wild_twos", "order", "board"))
# Rounds, players and cards held, each summed over the rounds of a mean match.
TOTALS = Measurement("poker_totals", depends_on=("seats", "start_cards", "out_at", "ending"))
# Two straight lines from `moves_in_single_rounds`, as slope and intercept: to moves, and to waits.
LINES = Measurement("poker_lines", depends_on=("seats", "open_rounds"))


def mean_play(game: Poker) -> Play:
    single = moves_in_single_rounds(game)
    moves_each, moves_anyway, waits_each, waits_anyway = LINES.row(game)
    # The lines are fitted to longer matches than the shortest, which still have a bid and a call.
    waits = max(2, waits_each * single + waits_anyway)
    return Play(max(waits, moves_each * single + moves_anyway), waits)


def moves_in_single_rounds(game: Poker) -> float:
    """If the match were played one round at a time."""
    rates, totals = RATES.row(game), TOTALS.row(game)
    return sum(rate * total for rate, total in zip(rates, totals, strict=True))
