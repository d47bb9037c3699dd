"""Positions in which both hands are known, so that they can be played to the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np

from games.engine.bots.arrays import Flags, Floats, Ints
from games.engine.bots.duel.positions import NO_BET, RANK_OF, REMEMBERED_BETS, TOKENS_OF, Positions

AnyPositions = TypeVar("AnyPositions", bound=Positions)


@dataclass(frozen=True)
class Deals(Positions):
    # How many of each rank the seat that is not on turn holds.
    other: Ints

    @classmethod
    def opening(cls, own: Ints, other: Ints, situations: Ints) -> Self:
        return cls(own, np.full((len(own), REMEMBERED_BETS), NO_BET), situations, other)

    def __getitem__(self, rows: Flags | Ints) -> Self:
        return type(self)(self.own[rows], self.bets[rows], self.situations[rows], self.other[rows])

    def after(self, bets: Ints) -> Self:
        """The other's positions, once the seat has made these bets."""
        cards, own, other, opened = self.situations.T
        return type(self)(
            self.other,
            np.column_stack([bets, self.bets[:, :-1]]),
            np.column_stack([cards, other, own, 1 - opened]),
            self.own,
        )

    def drawn(self, stakes: Floats) -> Floats:
        """What the seat gets by drawing, out of one of the tables of `Stakes`."""
        shots, rows = self.bets[:, :2], np.arange(len(self))[:, None]
        found = self.own[rows, RANK_OF[shots]] + self.other[rows, RANK_OF[shots]]
        taken, dealt = (TOKENS_OF[shots] * (found >= TOKENS_OF[shots])).T
        worth: Floats = stakes[(*self.situations.T, 0, dealt, taken)]
        return worth


def joined(parts: Sequence[AnyPositions]) -> AnyPositions:
    fields = zip(*(vars(part).values() for part in parts), strict=True)
    return type(parts[0])(*map(np.concatenate, fields))
