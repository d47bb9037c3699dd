"""How long a planned match is likely to take."""

from dataclasses import dataclass, replace

from games.engine import clocks
from games.engine.length import expected_moves, shorter_preset
from games.lobby.plans import TablePlan

# An assumption, which the form states: how much of their clock people take over a move.
_USUAL_SHARE_OF_CLOCK = 1 / 3
_LONG_SECONDS = 30 * clocks.DAY
_LONG_MOVES = 100


@dataclass(frozen=True)
class Length:
    moves: int
    # Both are 0 against bots alone, where the player sets the pace.
    usual_seconds: int
    longest_seconds: int
    shorter_preset: str = ""
    shorter: "Length | None" = None


def length_of(plan: TablePlan) -> Length | None:
    """None for a game whose length has not been measured."""
    expected = expected_moves(plan.game)
    if expected is None:
        return None
    length = _for_moves(plan, expected)
    is_long = length.usual_seconds > _LONG_SECONDS or length.moves > _LONG_MOVES
    if is_long and (found := shorter_preset(plan.game)):
        preset, moves = found
        return replace(length, shorter_preset=preset.name, shorter=_for_moves(plan, moves))
    return length


def _for_moves(plan: TablePlan, moves: int) -> Length:
    people = plan.game.seat_count - len(plan.bots)
    waits = moves * people / plan.game.seat_count if people > 1 else 0
    longest = waits * plan.seconds_per_move * (7 / 5 if plan.pauses_weekends else 1)
    return Length(moves, round(longest * _USUAL_SHARE_OF_CLOCK), round(longest))
