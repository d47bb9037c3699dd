"""Lays a match out for its SVG: a lane for each seat, and a column for each round.

Eight lines on one pair of axes would hide each other, and need colour to be told apart.
Across is in per cent of the drawing, and down in pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from games.engine.analysis.moves import Mark, ReviewedMove
from games.matches.seen_rounds import RoundOutline
from games.matches.table_view import Sitter
from games.rules.game import Game
from games.web.review.links import Links

_NAME_HEIGHT = 22
_AXIS_HEIGHT = 18
_MOST_LABELS = 10
_ALL_PLOTS_HEIGHT = 128
_LEAST_PLOT_HEIGHT = 28


@dataclass(frozen=True)
class Lane:
    seat: Sitter
    top: int
    # In rounds across and lives lost down.
    outline: str
    marks: list[tuple[Mark, str]]


@dataclass(frozen=True)
class RoundColumn:
    number: int
    url: str
    left: str
    middle: str
    is_labelled: bool
    # Each seat that lost lives, and how many it had left.
    losses: list[tuple[int, int]]


@dataclass(frozen=True)
class Chart:
    lanes: list[Lane]
    columns: list[RoundColumn]
    column_width: str
    most_lives: int
    plot_height: int
    height: int


def chart_of(
    game: Game,
    seats: Sequence[Sitter],
    rounds: Sequence[RoundOutline],
    marked: Sequence[tuple[int, ReviewedMove]],
    links: Links,
) -> Chart:
    """Each marked move comes with the number of its round."""
    most = game.lives(rounds[0].before[0])
    lives_after = [each.lives_left for each in rounds]
    plot_height = max(_LEAST_PLOT_HEIGHT, _ALL_PLOTS_HEIGHT // len(seats))
    lane_height = _NAME_HEIGHT + plot_height

    def across(rounds_in: float) -> str:
        return f"{100 * rounds_in / len(rounds):.2f}"

    lanes = [
        Lane(
            seat,
            top=index * lane_height + _NAME_HEIGHT,
            outline=_outline([lives[seat.number] for lives in lives_after], most),
            marks=[(mark, across(at)) for mark, at in _marks(rounds, marked, seat.number)],
        )
        for index, seat in enumerate(seats)
    ]
    lives_before = [(most,) * len(seats), *lives_after]
    columns = [
        RoundColumn(
            number=rounds[index].number,
            url=links.to(rounds[index].number),
            left=across(index),
            middle=across(index + 0.5),
            is_labelled=index % ceil(len(rounds) / _MOST_LABELS) == 0,
            losses=[each for each in enumerate(lives) if each[1] < lives_before[index][each[0]]],
        )
        for index, lives in enumerate(lives_after)
    ]
    height = len(seats) * lane_height + _AXIS_HEIGHT
    return Chart(lanes, columns, across(1), most, plot_height, height)


def _outline(lives: Sequence[int], most: int) -> str:
    """An SVG path, which drops in the middle of each round that cost something."""
    drops = (
        f"H{index + 0.5}V{most - left}"
        for index, (had, left) in enumerate(zip([most, *lives], lives, strict=False))
        if left < had
    )
    return f"M0 {most}V0{''.join(drops)}H{len(lives)}V{most}Z"


def _marks(
    rounds: Sequence[RoundOutline], marked: Sequence[tuple[int, ReviewedMove]], seat: int
) -> list[tuple[Mark, float]]:
    """Each marked move, and how many rounds into the match it came."""
    column = {each.number: index for index, each in enumerate(rounds)}
    return [
        (move.mark, column[number] + (move.number - 0.5) / rounds[column[number]].move_count)
        for number, move in marked
        if move.mark and move.seat == seat
    ]
