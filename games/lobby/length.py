"""How long a match is likely to take, at a table that is planned or waits for players."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from games.engine import clocks
from games.engine.length import durations, expected_play, shorter_preset
from games.engine.length.figures import Play
from games.lobby.plans import TablePlan
from games.matches.models import Seat
from games.matches.reliability import mean_replies
from games.matches.table_view import TableView

_LONG_OVER_DAYS = 10 * clocks.DAY
_LONG_SITTING = 30 * clocks.MINUTE


@dataclass(frozen=True)
class Length:
    usual_seconds: int
    # If every turn takes the whole clock.
    longest_seconds: int
    is_one_sitting: bool
    basis: durations.Basis
    open_rounds: int
    shorter_preset: str = ""
    shorter: "Length | None" = None


def length_of(plan: TablePlan, players: Collection[int] = ()) -> Length | None:
    """`players` are those known to sit. None for a game whose length has not been measured."""
    play = expected_play(plan.game)
    if play is None:
        return None
    is_against_bots = len(plan.bots) == plan.game.seat_count - 1
    replies = [] if is_against_bots else mean_replies(players, plan.seconds_per_move)
    length = _for_play(plan, play, replies)
    is_long = length.usual_seconds > (_LONG_SITTING if length.is_one_sitting else _LONG_OVER_DAYS)
    if is_long and (found := shorter_preset(plan.game)):
        preset, play = found
        return replace(length, shorter_preset=preset.name, shorter=_for_play(plan, play, replies))
    return length


def length_at(table: TableView) -> Length | None:
    """With those who sit at it, or are challenged to."""
    seats = Seat.objects.filter(match=table.id).values_list("player", "bot_level")
    bots = [level for _player, level in seats if level]
    plan = TablePlan(
        table.game, table.seconds_per_move, bots=bots, pauses_weekends=table.pauses_weekends
    )
    return length_of(plan, [player for player, _level in seats if player])


def _for_play(plan: TablePlan, play: Play, replies: list[float]) -> Length:
    seat_count, clock = plan.game.seat_count, plan.seconds_per_move
    count = seat_count - len(plan.bots)
    each = [*replies, *[None] * count][:count]
    is_one_sitting = durations.is_one_sitting(clock, count)
    stretch = 7 / 5 if plan.pauses_weekends and not is_one_sitting else 1
    return Length(
        usual_seconds=round(stretch * durations.usual_seconds(play, seat_count, clock, each)),
        longest_seconds=round(stretch * play.waits * count / seat_count * clock),
        is_one_sitting=is_one_sitting,
        basis=durations.basis(clock, count, bool(replies)),
        open_rounds=plan.game.open_rounds,
    )
