"""What the analysis must know of each game, beyond its rules."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.engine.analysis import general
from games.engine.analysis.rounds import SeenRound, Stake
from games.rules.catalogue import GAMES, module_in
from games.rules.state import SeatView


class Yardstick(NamedTuple):
    """Each part is from the module named by the game's key, or failing that from `general`."""

    # For the two seats that met in a called round.
    stakes: Callable[[Any, SeenRound], list[Stake]]
    # A raise that makes a call from this seat a poor one.
    better_than_calling: Callable[[Any, SeatView], str | None]
    # Whether the gap between a stake's expected and actual result has been measured to be luck.
    LUCK_IS_FAIR: bool


def _yardstick(key: str) -> Yardstick:
    own = module_in("games.engine.analysis", key)
    return Yardstick(*(getattr(own, name, getattr(general, name)) for name in Yardstick._fields))


YARDSTICKS = {key: _yardstick(key) for key in GAMES}
