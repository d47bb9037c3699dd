"""Whole matches between simulated players, counted in moves and in waits."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.bots import Strategy
from games.engine.bots.duel import easy
from games.rules.game import Game
from tools.pace import poker_player

CASUAL_PLAYERS: dict[str, Strategy] = {"poker": poker_player.choose, "duel": easy.choose}


class Played(NamedTuple):
    moves: int
    # The seat that each turn was handed to. Whoever has just moved is not waited for again.
    waited_for: tuple[int, ...]
    places: tuple[int | None, ...]

    @property
    def waits(self) -> int:
        return len(self.waited_for)


def play_matches(game: Game, count: int, seed: str) -> list[Played]:
    """Between casual players."""
    rng, players = random.Random(seed), [CASUAL_PLAYERS[game.key]] * game.seat_count
    return [play(game, players, rng.randrange(game.seat_count), rng) for _ in range(count)]


def play(game: Game, players: Sequence[Strategy], opener: int, rng: random.Random) -> Played:
    state, moves = game.deal_all(game.start(opener), rng), 0
    waited_for = [opener]
    while (seat := state.turn) is not None:
        if seat != waited_for[-1]:
            waited_for.append(seat)
        move = players[seat](game, game.view(state, seat), rng)
        state = game.deal_all(game.play(state, seat, move).state, rng)
        moves += 1
    return Played(moves, tuple(waited_for), tuple(standing.place for standing in state.seats))
