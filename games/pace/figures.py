"""The generated file of measurements: tables of rows, each keyed by the rules it depends on."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from games.rules.game import Game

Tables: TypeAlias = Mapping[str, Mapping[str, Sequence[float]]]

PATH = Path(__file__).with_name("figures.json")

KEYED_BY = {
    # The moves that a round takes: in itself, for each player in it, and for each card held.
    "poker_rates": ("wild_twos", "order", "board"),
    # Rounds, players and cards held, each summed over the rounds of a mean match.
    "poker_totals": ("seats", "start_cards", "out_at", "ending"),
    "duel_moves": ("health",),
}


def key(table: str, game: Game) -> str:
    settings = {"seats": game.seat_count, **game.rules}
    return " ".join(str(settings[name]) for name in KEYED_BY[table])


def read(table: str, game: Game) -> Sequence[float]:
    return _tables()[table][key(table, game)]


def write(tables: Tables) -> None:
    """One row to a line, so that a change can be read in a diff."""
    blocks = []
    for name, rows in tables.items():
        lines = (f'    "{at}": {[round(figure, 3) for figure in row]}' for at, row in rows.items())
        blocks.append(f'  "{name}": {{\n' + ",\n".join(lines) + "\n  }")
    PATH.write_text("{\n" + ",\n".join(blocks) + "\n}\n")
    _tables.cache_clear()


@cache
def _tables() -> Tables:
    tables: Tables = json.loads(PATH.read_text())
    return tables
