"""Seats a stage of a Swiss at tables of two. Players are their ranks, from 0."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, groupby

from games.engine.formats.matching import Pair, cheapest_pairs

# What a pair costs. Each outweighs a whole stage's worth of those below it.
_REPEAT = 2**72
_BYE_A_PLACE_HIGHER = 2**60
_SCORE_GAP = 2**36
# The first try looks this many ranks, shared among the field, to either side of each player and
# of their ideal opponent: 8 among 1,024 players, and everywhere among 90.
_REACH = 8192


def draw(
    scores: Sequence[int], met: Sequence[Mapping[int, int]], bye_queue: Mapping[int, int]
) -> list[list[int]]:
    """Scores are in half points. The queue is of byes had so far, from the lowest placed up."""
    # The bye is one more player to be paired with.
    nobody = len(scores)
    due_bye = min(bye_queue, key=bye_queue.__getitem__, default=None)
    ideal = _ideal_opponents(scores, due_bye)
    bye_costs = {
        (rank, nobody): had * _REPEAT + turn * _BYE_A_PLACE_HIGHER
        for turn, (rank, had) in enumerate(bye_queue.items())
    }

    def cost(one: int, other: int) -> int:
        return (
            met[one].get(other, 0) * _REPEAT
            + (scores[one] - scores[other]) ** 2 * _SCORE_GAP
            + (ideal[one] - other) ** 2
            + (ideal[other] - one) ** 2
        )

    def best_of(candidates: Iterable[Pair], byes: Mapping[Pair, int]) -> list[Pair]:
        return cheapest_pairs(nobody + 1, {**{pair: cost(*pair) for pair in candidates}, **byes})

    # If everyone can have a new opponent nearby while the bye goes to whoever is due it, then
    # no pairing has fewer repeats or a better bye, and the slow search of all pairs is spared.
    fresh = [pair for pair in _nearby(ideal) if pair[1] not in met[pair[0]] and due_bye not in pair]
    pairs = best_of(fresh, {} if due_bye is None else {(due_bye, nobody): 0})
    if 2 * len(pairs) < nobody:
        pairs = best_of(combinations(range(nobody), 2), bye_costs)
    tables = [[rank for rank in pair if rank != nobody] for pair in pairs]
    return sorted(tables, key=len, reverse=True)


def _ideal_opponents(scores: Sequence[int], sitting_out: int | None) -> list[int]:
    """Top half against bottom half. The last of an odd group meets the first of the next."""
    ideal = list(range(len(scores)))
    floater: list[int] = []
    playing = [rank for rank in ideal if rank != sitting_out]
    for _, equals in groupby(playing, key=scores.__getitem__):
        group = list(equals)
        pairs = [(floater.pop(), group.pop(0))] if floater else []
        if len(group) % 2:
            floater.append(group.pop())
        half = len(group) // 2
        for one, other in [*pairs, *zip(group[:half], group[half:], strict=True)]:
            ideal[one], ideal[other] = other, one
    return ideal


def _nearby(ideal: Sequence[int]) -> list[Pair]:
    reach = _REACH // len(ideal)
    return sorted(
        {
            (min(one, other), max(one, other))
            for one, opponent in enumerate(ideal)
            for centre in (one, opponent)
            for other in range(max(0, centre - reach), min(len(ideal), centre + reach + 1))
            if other != one
        }
    )
