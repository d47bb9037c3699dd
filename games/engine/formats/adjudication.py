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


def absentees(positions: Sequence[Position], clock: float) -> frozenset[int]:
    """Those still in who have had the turn for half a clock, and never moved."""
    return frozenset(
        one.key
        for one in positions
        if one.place is None and not one.turns and one.seconds + (one.waiting or 0) >= clock / 2
    )


def stallers(positions: Sequence[Position], clock: float) -> frozenset[int]:
    """Those still in who move at under half the others' pace, and have cost a clock by it."""
    found = set()
    for one in positions:
        seconds, moves = _time_and_moves([one])
        their_seconds, their_moves = _time_and_moves([each for each in positions if each != one])
        if one.place is None and one.turns and their_moves:
            at_their_pace = moves * their_seconds / their_moves
            if seconds > 2 * at_their_pace and seconds - at_their_pace >= clock:
                found.add(one.key)
    return frozenset(found)


def adjudicate(positions: Sequence[Position], clock: float, ties_by_seed: bool) -> dict[int, int]:
    """Places by key: by lead, but with stallers behind the others who moved, and absentees last."""
    absent, slow = absentees(positions, clock), stallers(positions, clock)
    still_in = [one for one in positions if one.place is None]
    prompt = [one.lead for one in still_in if one.turns and one.key not in slow]

    def rank(one: Position) -> tuple[int, ...]:
        # Only as far as just behind them, so that nobody who has yet to move gains by the rule.
        is_put_back = one.key in slow and bool(prompt) and one.lead >= min(prompt)
        lead = min(prompt) if is_put_back else one.lead
        return one.key in absent, -lead, is_put_back, -one.lead, one.seed if ties_by_seed else 0

    order = {one.key: rank(one) for one in still_in}
    return {
        one.key: one.place or 1 + sum(other < order[one.key] for other in order.values())
        for one in positions
    }


def _time_and_moves(positions: Sequence[Position]) -> tuple[float, int]:
    seconds, moves = 0.0, 0
    for one in positions:
        seconds, moves = seconds + one.seconds, moves + one.turns
        # A turn that has only just begun must not make a slow player look quicker, and
        # somebody who has yet to move sets no pace.
        if one.turns and one.waiting and one.waiting > one.seconds / one.turns:
            seconds, moves = seconds + one.waiting, moves + 1
    return seconds, moves
