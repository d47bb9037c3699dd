"""Single rounds of Liar's Poker at random tables, and how their length grows with the table."""

import random
from collections.abc import Sequence
from statistics import fmean, linear_regression
from typing import NamedTuple

from games.engine.length.poker.player import choose
from games.rules.errors import InvalidRules
from games.rules.house_rules import Rules
from games.rules.poker.game import Poker
from games.rules.state import Standing, State

_LARGEST_HAND = 7
# Hands stay close in a real match, because the short ones know least and lose most.
_HAND_SPREAD = 2


class Round(NamedTuple):
    hands: tuple[int, ...]
    loser: int
    moves: int


def play_round(rules: Rules, rng: random.Random) -> Round:
    game, hands = _random_table(rules, rng)
    state = State(tuple(map(Standing, hands)), round_number=1, opener=0)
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
        game = Poker({**rules, "start_cards": 1, "out_at": largest + 1}, players)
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
