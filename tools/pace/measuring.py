"""Simulates the play behind each row of figures, and writes the file."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, product
from statistics import fmean, linear_regression
from typing import TypeVar

from games.engine.length import figures
from games.engine.length.duel import PLAY
from games.engine.length.figures import Figures, Measurement, Play
from games.engine.length.poker import LINES, RATES, TOTALS, moves_in_single_rounds
from games.rules.duel.game import Duel
from games.rules.errors import InvalidRules
from games.rules.game import Game
from games.rules.house_rules import ChoiceRule
from games.rules.poker.game import Poker
from tools.pace.poker import fit_edge, fit_rates, match_totals, play_round
from tools.pace.simulation import play_matches

AnyGame = TypeVar("AnyGame", bound=Game)

_ROUNDS_A_ROW = 500
_DUELS_A_ROW = 200
# A line's matches go on until they would have taken this many moves, half of them at each end.
_MOVES_A_LINE = 7000


def measure_poker() -> Figures:
    rounds = {}
    for key, game in _one_game_a_row(RATES, Poker).items():
        rng = random.Random(key)
        rounds[key] = [play_round(game.rules, rng) for _ in range(_ROUNDS_A_ROW)]
    edge = fit_edge(list(chain(*rounds.values())))
    return {
        RATES.name: {key: fit_rates(played) for key, played in rounds.items()},
        TOTALS.name: {
            key: match_totals(game, edge) for key, game in _one_game_a_row(TOTALS, Poker).items()
        },
    }


def measure_poker_lines() -> Figures:
    """Through the Quick and the Classic match of each row."""
    rows = {}
    for key, like in _one_game_a_row(LINES, Poker).items():
        singles, plays = [], []
        for preset in ("quick", "classic"):
            rules = {**Poker.presets[preset].rules, "open_rounds": like.open_rounds}
            game = Poker(rules, like.seat_count)
            singles.append(moves_in_single_rounds(game))
            plays.append(_mean_play(game, round(_MOVES_A_LINE / 2 / singles[-1]), key))
        moves, waits = zip(*plays, strict=True)
        rows[key] = [*linear_regression(singles, moves), *linear_regression(singles, waits)]
    return {LINES.name: rows}


def measure_duel() -> Figures:
    games = _one_game_a_row(PLAY, Duel)
    return {PLAY.name: {key: _mean_play(game, _DUELS_A_ROW, key) for key, game in games.items()}}


def _mean_play(game: Game, count: int, seed: str) -> Play:
    matches = play_matches(game, count, seed)
    return Play(fmean(each.moves for each in matches), fmean(each.waits for each in matches))


def _one_game_a_row(measurement: Measurement, kind: type[AnyGame]) -> dict[str, AnyGame]:
    return {measurement.key(game): game for game in every_game(kind)}


def every_game(kind: type[AnyGame]) -> Iterator[AnyGame]:
    """At each seat count, under each valid combination of the rules that bear on play."""
    choices = {rule.name: rule.choices for rule in kind.house_rules if isinstance(rule, ChoiceRule)}
    for seat_count, values in product(kind.seat_counts, product(*choices.values())):
        with suppress(InvalidRules):
            yield kind(dict(zip(choices, values, strict=True)), seat_count)


def write(measured: Figures) -> None:
    """One row to a line, so that a change can be read in a diff."""
    blocks = []
    for name, rows in measured.items():
        lines = (f'    "{at}": {[round(figure, 3) for figure in row]}' for at, row in rows.items())
        blocks.append(f'  "{name}": {{\n' + ",\n".join(lines) + "\n  }")
    figures.PATH.write_text("{\n" + ",\n".join(blocks) + "\n}\n")
    figures.load.cache_clear()
