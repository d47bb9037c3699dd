import pytest

from tests.support import tables
from tests.support.times import NOON


@pytest.fixture
def adas_turn(ada, bo):
    """Starts a match in which both have moved and ada is to move, so only she is told anything."""

    def start(now=NOON, **plan):
        match = tables.start(ada, bo, now=now, **plan)
        moves = ["1x3", "1x4"] if match.turn_player == ada else ["1x3", "1x4", "1x5"]
        tables.play(match, *moves, now=now)
        return match

    return start
