"""The length of a match, looked up in the measured figures."""

from collections.abc import Callable
from contextlib import suppress

from games.pace import figures
from games.rules.catalogue import PRESETS, Preset
from games.rules.errors import InvalidRules
from games.rules.game import Game

_MOST_OF_THE_LENGTH = 0.75


def _poker_moves(game: Game) -> float:
    rates = figures.read("poker_rates", game)
    totals = figures.read("poker_totals", game)
    return sum(rate * total for rate, total in zip(rates, totals, strict=True))


def _duel_moves(game: Game) -> float:
    (moves,) = figures.read("duel_moves", game)
    return moves


_ESTIMATORS: dict[str, Callable[[Game], float]] = {"poker": _poker_moves, "duel": _duel_moves}


def expected_moves(game: Game) -> int:
    """The mean number of bids and calls in a match."""
    return round(_ESTIMATORS[game.key](game))


def shorter_preset(game: Game) -> tuple[Preset, int] | None:
    """The shortest preset for these seats, and its moves, if it saves at least a quarter."""
    shorter = []
    for preset in PRESETS.values():
        if preset.game is type(game):
            with suppress(InvalidRules):
                moves = expected_moves(preset.game(preset.rules, game.seat_count))
                if moves <= _MOST_OF_THE_LENGTH * expected_moves(game):
                    shorter.append((preset, moves))
    return min(shorter, key=lambda offer: offer[1], default=None)
