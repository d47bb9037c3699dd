"""Elo ratings for tables of any size. Plain Python.

A table counts as every pair of its players playing once, by place.
"""

from collections.abc import Sequence
from itertools import combinations
from math import floor
from typing import NamedTuple

START = 1500.0
PROVISIONAL_MATCHES = 10
FAST_MATCHES = 30
FAST_K, USUAL_K = 40, 20


class Finisher(NamedTuple):
    rating: float
    k: int
    place: int


def k_after(matches: int) -> int:
    """The K of a player's next match."""
    return FAST_K if matches < FAST_MATCHES else USUAL_K


def expected(mine: float, theirs: float) -> float:
    return 1 / (1 + 10 ** ((theirs - mine) / 400))


def score(my_place: int, their_place: int) -> float:
    return 0.5 if my_place == their_place else float(my_place < their_place)


def points_from(me: Finisher, other: Finisher, table_size: int) -> float:
    """The part of my change that is owed to one opponent."""
    surprise = score(me.place, other.place) - expected(me.rating, other.rating)
    return me.k / (table_size - 1) * surprise


def changes(table: Sequence[Finisher]) -> list[float]:
    """The sums of `points_from`, with each pair reckoned once, since a replay does millions."""
    surprises = [0.0] * len(table)
    for (one, me), (other, rival) in combinations(enumerate(table), 2):
        surprise = score(me.place, rival.place) - expected(me.rating, rival.rating)
        surprises[one] += surprise
        surprises[other] -= surprise
    return [me.k / (len(table) - 1) * total for me, total in zip(table, surprises, strict=True)]


def stake(rating: float, k: int, opponents: Sequence[float], place: float) -> float:
    """The change for a place, whoever takes the others. Sharing first of two is place 1.5."""
    beaten = len(opponents) + 1 - place
    return k / len(opponents) * (beaten - sum(expected(rating, each) for each in opponents))


def pull(rating: float, per_cent: int) -> float:
    """The change that takes a rating that share of the way back to the start."""
    return (START - rating) * per_cent / 100


def shown(rating: float) -> int:
    return floor(rating + 0.5)


def shown_change(before: float, change: float) -> int:
    """So that the figures on a page add up, which a change rounded alone would not."""
    return shown(before + change) - shown(before)


def is_provisional(matches: int) -> bool:
    return matches < PROVISIONAL_MATCHES
