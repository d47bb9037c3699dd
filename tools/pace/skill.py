"""Prints how often `medium` beats casual players, and each seat's share of those matches."""

import random
from collections import Counter
from math import sqrt

from games.engine.bots import strategy
from games.rules.game import Game
from games.rules.poker.game import Poker
from tools.pace import markdown
from tools.pace.simulation import CASUAL_PLAYERS, play

_MATCHES = 2400
# Seats, and rounds at once.
_TABLES = ((2, 1), (2, 3), (4, 1), (4, 4))


def wins(game: Game, matches: int) -> tuple[int, Counter[int]]:
    """Those of `medium`, and of each seat counted from the opener. It takes every seat in turn."""
    rng, seats = random.Random(f"{game.seat_count} {game.open_rounds}"), game.seat_count
    own, by_seat = 0, Counter[int]()
    for number in range(matches):
        seat, opener = number % seats, number // seats % seats
        players = [CASUAL_PLAYERS[game.key]] * seats
        players[seat] = strategy("medium", game)
        winner = play(game, players, opener, rng).places.index(1)
        own += winner == seat
        by_seat[(winner - opener) % seats] += 1
    return own, by_seat


def _share(count: int) -> str:
    """With its 95% confidence interval."""
    share = count / _MATCHES
    return f"{share:.1%} ± {196 * sqrt(share * (1 - share) / _MATCHES):.1f}"


def _row(seats: int, open_rounds: int) -> list[object]:
    own, by_seat = wins(Poker({"open_rounds": open_rounds}, seats), _MATCHES)
    return [seats, open_rounds, _share(own), ", ".join(_share(by_seat[n]) for n in range(seats))]


if __name__ == "__main__":
    heads = ("Seats", "Rounds at once", "Medium wins", "Seats win, from the opener")
    print(markdown.table(heads, (_row(*table) for table in _TABLES)))
