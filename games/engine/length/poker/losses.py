"""Who loses a round of Liar's Poker, and so which rounds a match goes through."""

from collections.abc import Sequence
from functools import cache
from math import exp, log

from games.engine.length.poker.rounds import Round
from games.rules.poker.game import Poker

_EDGES_TRIED = [tenths / 10 for tenths in range(-20, 81)]


def chances_of_losing(hands: Sequence[int], edge: float) -> list[float]:
    """`edge` is how much it helps to see more of the cards. At 0, all are as likely to lose."""
    weights = [exp(-edge * hand / sum(hands)) for hand in hands]
    return [weight / sum(weights) for weight in weights]


def fit_edge(rounds: Sequence[Round]) -> float:
    def log_likelihood(edge: float) -> float:
        return sum(log(chances_of_losing(played.hands, edge)[played.loser]) for played in rounds)

    return max(_EDGES_TRIED, key=log_likelihood)


def match_totals(game: Poker, edge: float) -> tuple[float, ...]:
    """Rounds, players and cards held, summed over a match and averaged over all its courses."""
    hands = (game.rules["start_cards"],) * game.seat_count
    return _totals_from(hands, game.out_at, game.ends_at_first_out, edge)


@cache
def _totals_from(
    hands: tuple[int, ...], out_at: int, ends_at_first_out: bool, edge: float
) -> tuple[float, ...]:
    totals: list[float] = [1, len(hands), sum(hands)]
    for loser, chance in enumerate(chances_of_losing(hands, edge)):
        after = [*hands[:loser], *hands[loser + 1 :]]
        if hands[loser] + 1 < out_at:
            after.append(hands[loser] + 1)
        elif ends_at_first_out or len(after) == 1:
            continue
        rest = _totals_from(tuple(sorted(after)), out_at, ends_at_first_out, edge)
        totals = [total + chance * more for total, more in zip(totals, rest, strict=True)]
    return tuple(totals)
