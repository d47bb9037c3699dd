"""What the analysis must know of each game, beyond its rules."""

from collections.abc import Mapping
from typing import Any, Protocol

from games.analysis import duel, poker
from games.analysis.rounds import SeenRound, Stake
from games.rules.state import SeatView, Standing


class Yardstick(Protocol):
    def lives(self, game: Any, standing: Standing) -> int:
        """How far a seat that is still in stands from going out."""

    def stakes(self, game: Any, round: SeenRound) -> list[Stake]:
        """For the two seats that met in a called round."""

    def better_than_calling(self, game: Any, view: SeatView) -> str | None:
        """A raise that makes a call from this seat a poor one."""


YARDSTICKS: Mapping[str, Yardstick] = {"poker": poker, "duel": duel}
