"""A knockout pairing of several games. Results are the matches' winners, with None for a draw."""

from collections import Counter
from collections.abc import Sequence

REPLAYS = 2


def game_wins(results: Sequence[int | None], higher_seed: int) -> Counter[int]:
    wins: Counter[int] = Counter()
    draws = 0
    for winner in results:
        if winner is None and draws < REPLAYS:
            draws += 1
        else:
            wins[higher_seed if winner is None else winner] += 1
            draws = 0
    return wins


def series_winner(results: Sequence[int | None], best_of: int, higher_seed: int) -> int | None:
    wins = game_wins(results, higher_seed)
    return next((key for key, games in wins.items() if 2 * games > best_of), None)
