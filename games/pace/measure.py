"""Simulates the play behind every row of the figures."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product
from statistics import fmean
from typing import TypeVar

from games.pace import figures
from games.pace.poker_losses import fit_edge, match_totals
from games.pace.poker_rounds import fit_rates, play_round
from games.pace.simulation import play_matches
from games.rules.duel.game import Duel
from games.rules.errors import InvalidRules
from games.rules.game import Game
from games.rules.house_rules import ChoiceRule
from games.rules.poker.game import Poker

AnyGame = TypeVar("AnyGame", bound=Game)

_ROUNDS_A_ROW = 500
_DUELS_A_ROW = 500


def measure() -> figures.Tables:
    rounds = {}
    for key, game in _one_game_a_row("poker_rates", Poker).items():
        rng = random.Random(key)
        rounds[key] = [play_round(game.rules, rng) for _ in range(_ROUNDS_A_ROW)]
    edge = fit_edge(list(chain(*rounds.values())))
    return {
        "poker_rates": {key: fit_rates(played) for key, played in rounds.items()},
        "poker_totals": {
            key: match_totals(game, edge)
            for key, game in _one_game_a_row("poker_totals", Poker).items()
        },
        "duel_moves": {
            key: [fmean(tally.moves for tally in play_matches(game, _DUELS_A_ROW, seed=key))]
            for key, game in _one_game_a_row("duel_moves", Duel).items()
        },
    }


def every_game(kind: type[AnyGame]) -> Iterator[AnyGame]:
    """At each seat count, under each valid combination of the rules that bear on play."""
    choices = {rule.name: rule.choices for rule in kind.house_rules if isinstance(rule, ChoiceRule)}
    for seat_count, values in product(kind.seat_counts, product(*choices.values())):
        with suppress(InvalidRules):
            yield kind(dict(zip(choices, values, strict=True)), seat_count)


def _one_game_a_row(table: str, kind: type[AnyGame]) -> dict[str, AnyGame]:
    return {figures.key(table, game): game for game in every_game(kind)}
