"""The arithmetic of the ledger. Settling, replaying and verifying all go through it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Protocol

from games.engine import elo


@dataclass(slots=True)
class Tally:
    rating: float = elo.START
    matches: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0


TALLY_FIELDS = [field.name for field in fields(Tally)]


class Tallied(Protocol):
    """A tally, or a member."""

    rating: float
    matches: int
    wins: int
    draws: int
    losses: int


class RatingStep(NamedTuple):
    before: float
    change: float
    k: int


def count_result(players: Sequence[Tallied], places: Sequence[int]) -> list[RatingStep]:
    """For the record, a win is finishing above more opponents than below."""
    table = [
        elo.Finisher(player.rating, elo.k_after(player.matches), place)
        for player, place in zip(players, places, strict=True)
    ]
    steps, in_order = [], sorted(places)
    for player, finisher, change in zip(players, table, elo.changes(table), strict=True):
        beaten = len(places) - bisect_right(in_order, finisher.place)
        lead = beaten - bisect_left(in_order, finisher.place)
        player.rating += change
        player.matches += 1
        player.wins += lead > 0
        player.draws += lead == 0
        player.losses += lead < 0
        steps.append(RatingStep(finisher.rating, change, finisher.k))
    return steps


def count_reset(player: Tallied, pull: int) -> RatingStep:
    step = RatingStep(player.rating, elo.pull(player.rating, pull), 0)
    player.rating += step.change
    player.wins = player.draws = player.losses = 0
    return step
