"""Places for a match that has to end before it is played out."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Position:
    key: int
    seed: int
    # Greater is better: how far the seat stands from going out.
    lead: int
    # Of a player who is already out.
    place: int | None
    # Clock time spent on completed turns, and how many those were.
    seconds: float
    turns: int
    # Clock time spent on the running turn, if it is theirs.
    waiting: float | None


def stallers(positions: Sequence[Position]) -> frozenset[int]:
    """Those still in who take over twice as long a move as the others do."""
    return frozenset(
        one.key
        for one in positions
        if one.place is None
        and _mean([one]) > 2 * _mean([other for other in positions if other.key != one.key])
    )


def adjudicate(positions: Sequence[Position], ties_by_seed: bool) -> dict[int, int]:
    """Places by key. Stalling must not protect a lead, so stallers come last of those still in."""
    slow = stallers(positions)
    order = {
        one.key: (one.key in slow, -one.lead, one.seed if ties_by_seed else 0)
        for one in positions
        if one.place is None
    }
    return {
        one.key: one.place or 1 + sum(other < order[one.key] for other in order.values())
        for one in positions
    }


def _mean(positions: Sequence[Position]) -> float:
    seconds, moves = 0.0, 0
    for one in positions:
        seconds, moves = seconds + one.seconds, moves + one.turns
        # A turn that has only just begun must not make a slow player look quicker.
        if one.waiting and one.waiting > one.seconds / max(one.turns, 1):
            seconds, moves = seconds + one.waiting, moves + 1
    return seconds / moves if moves else 0.0
