"""Measures Liar's Poker: how long a round takes, and which rounds a match goes through."""

import random
from collections.abc import Sequence
from functools import cache
from math import exp, log
from statistics import fmean, linear_regression
from typing import NamedTuple

from games.rules.errors import InvalidRules
from games.rules.house_rules import Rules
from games.rules.poker.game import Poker
from games.rules.state import Standing, State
from tools.pace.poker_player import choose

_LARGEST_HAND = 7
# Hands stay close in a real match, because the short ones know least and lose most.
_HAND_SPREAD = 2


class Round(NamedTuple):
    hands: tuple[int, ...]
    loser: int
    moves: int


def play_round(rules: Rules, rng: random.Random) -> Round:
    game, hands = _random_table(rules, rng)
    state = State.before_deal([*map(Standing, hands)], opener=0)
    state, result, moves = game.begin_round(state, game.deal(state, rng)), None, 0
    while (seat := state.turn) is not None:
        state, result = game.play(state, seat, choose(game, game.view(state, seat), rng))
        moves += 1
    assert result is not None
    assert result.loser is not None
    return Round(hands, result.loser, moves)


def _random_table(rules: Rules, rng: random.Random) -> tuple[Poker, tuple[int, ...]]:
    # Small tables count for more, since a match that is played out passes through them.
    (players,) = rng.choices(Poker.seat_counts, [1 / count for count in Poker.seat_counts])
    largest = rng.randint(1, _LARGEST_HAND)
    try:
        game = Poker({**rules, "start_cards": 1, "out_at": largest + 1, "open_rounds": 1}, players)
    except InvalidRules:
        return _random_table(rules, rng)
    smallest = max(1, largest - _HAND_SPREAD)
    return game, tuple(rng.randint(smallest, largest) for _ in range(players))


def fit_rates(rounds: Sequence[Round]) -> tuple[float, float, float]:
    """Least squares for moves = base + per_player × players + per_card × cards held."""
    players = [len(played.hands) for played in rounds]
    cards = [sum(played.hands) for played in rounds]
    moves = [played.moves for played in rounds]
    # The standard library fits one variable at a time, so first take players out of cards.
    typical_hand = linear_regression(players, cards).slope
    extra_cards = [held - typical_hand * count for held, count in zip(cards, players, strict=True)]
    per_card = linear_regression(extra_cards, moves).slope
    per_player = linear_regression(players, moves).slope - per_card * typical_hand
    base = fmean(moves) - per_player * fmean(players) - per_card * fmean(cards)
    return base, per_player, per_card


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
