"""How long people take over a match. The tests hold these figures to `tools.pace.visits`."""

from collections.abc import Sequence
from enum import StrEnum, auto
from math import exp, sqrt
from statistics import NormalDist

from games.engine import clocks
from games.engine.length.figures import Play

# The usual wait for somebody who looks in two or three times a day.
USUAL_WAIT = 6 * clocks.HOUR
# An assumption, for people who are at the table. It allows for the showdowns.
USUAL_MOVE = 20
# The standard deviation of the logarithm of a match's length, times the root of its seats.
_SPREAD = 0.55


class Basis(StrEnum):
    """What an estimate rests on, which a page has to say."""

    OWN_REPLIES = auto()
    ONE_SITTING = auto()
    HALF_THE_CLOCK = auto()
    LOOKING_IN = auto()


def basis(seconds_per_move: int, people: int, knows_replies: bool) -> Basis:
    if knows_replies:
        return Basis.OWN_REPLIES
    if is_one_sitting(seconds_per_move, people):
        return Basis.ONE_SITTING
    return Basis.HALF_THE_CLOCK if seconds_per_move / 2 < USUAL_WAIT else Basis.LOOKING_IN


def is_one_sitting(seconds_per_move: int, people: int) -> bool:
    """On a live clock, or with only bots to wait for."""
    return people == 1 or not clocks.is_correspondence(seconds_per_move)


def usual_seconds(
    play: Play, seat_count: int, seconds_per_move: int, replies: Sequence[float | None]
) -> float:
    """`replies` has each person's own mean reply, or None. Bots fill the other seats."""
    in_one_sitting = is_one_sitting(seconds_per_move, len(replies))
    steps, usual = (play.moves, USUAL_MOVE) if in_one_sitting else (play.waits, USUAL_WAIT)
    # On a clock too short for their habits, people come when they are told that it is their turn.
    assumed = min(usual, seconds_per_move / 2)
    return steps / seat_count * sum(assumed if own is None else own for own in replies)


def slowest_of(tables: int, seat_count: int) -> float:
    """How many times the usual length the slowest of so many tables takes."""
    # Blom's estimate of the largest of so many normal draws.
    largest = NormalDist().inv_cdf((tables - 0.375) / (tables + 0.25))
    return exp(largest * _SPREAD / sqrt(seat_count))
