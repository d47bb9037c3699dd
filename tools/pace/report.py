"""Markdown tables that test the estimate on matches that it was not fitted to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import sqrt
from statistics import fmean, stdev

from games.engine.length import expected_moves
from games.rules.catalogue import PRESETS, set_up
from games.rules.game import Game
from tools.pace.simulation import PLAYERS, Orders, Tally, play_matches

_MATCHES_BY_SEATS = {2: 250, 3: 100, 4: 50, 6: 30, 8: 12}
_PRESET_TABLES = {
    (preset.name, seats): preset.game(preset.rules, seats)
    for preset in PRESETS.values()
    for seats in (2, 4, 8)
    if seats in preset.game.seat_counts and preset.game.key in PLAYERS
}
_ORDER_TABLES = (("Classic", 2), ("Classic", 4), ("Classic", 8), ("Quick", 4), ("Duel", 2))
_UNUSUAL_GAMES = (
    set_up("poker", {"start_cards": 1, "out_at": 2}, 2),
    set_up("poker", {"start_cards": 1, "out_at": 8, "wild_twos": False}, 2),
    set_up("poker", {"start_cards": 4, "out_at": 8, "order": "odds"}, 2),
    set_up("poker", {"board": 5, "order": "odds", "wild_twos": False}, 3),
    set_up("poker", {"board": 4, "ending": "first_out"}, 4),
    set_up("poker", {"start_cards": 1, "out_at": 3}, 6),
    set_up("poker", {"ending": "first_out", "wild_twos": False}, 6),
    set_up("poker", {"start_cards": 4, "out_at": 7, "wild_twos": False}, 8),
    set_up("duel", {"health": 18}, 2),
)


def tables() -> Iterator[str]:
    yield _markdown(
        ("Preset", "Seats", "Matches", "Moves", "Estimate", "Off by"),
        (_length_row(name, game) for (name, _), game in _PRESET_TABLES.items()),
    )
    yield _markdown(
        ("House rules", "Seats", "Matches", "Moves", "Estimate", "Off by"),
        (_length_row(". ".join(game.unusual_rules), game) for game in _UNUSUAL_GAMES),
    )
    yield _markdown(
        ("Preset", "Seats", "Waits, no orders", "With orders", "Saved", "Looking in too", "Saved"),
        (_waits_row(name, _PRESET_TABLES[name, seats]) for name, seats in _ORDER_TABLES),
    )
    yield _markdown(
        ("Preset", "Seats", "Moves, no orders", "With orders", "Looking in too"),
        (_moves_row(name, _PRESET_TABLES[name, seats]) for name, seats in _ORDER_TABLES),
    )


def _length_row(name: str, game: Game) -> list[object]:
    moves = [tally.moves for tally in _played(game, Orders.NEVER)]
    estimate = expected_moves(game)
    assert estimate is not None
    off_by = f"{round(100 * (estimate / fmean(moves) - 1)):+}%"
    return [name, game.seat_count, len(moves), _mean_and_error(moves), estimate, off_by]


def _waits_row(name: str, game: Game) -> list[object]:
    without, *with_orders = ([tally.waits for tally in _played(game, when)] for when in Orders)
    row = [name, game.seat_count, _mean_and_error(without)]
    for waits in with_orders:
        row += [_mean_and_error(waits), f"{1 - fmean(waits) / fmean(without):.0%}"]
    return row


def _moves_row(name: str, game: Game) -> list[object]:
    moves = ([tally.moves for tally in _played(game, when)] for when in Orders)
    return [name, game.seat_count, *map(_mean_and_error, moves)]


@cache
def _played(game: Game, orders: Orders) -> list[Tally]:
    seed = f"{game.key} {game.seat_count} {game.rules}"
    return play_matches(game, _MATCHES_BY_SEATS[game.seat_count], seed, orders)


def _mean_and_error(counts: Sequence[int]) -> str:
    return f"{fmean(counts):.1f} ± {stdev(counts) / sqrt(len(counts)):.1f}"


def _markdown(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head, *body = (f"| {' | '.join(map(str, row))} |" for row in (heads, *rows))
    return "\n".join([head, "|---" * len(heads) + "|", *body])
