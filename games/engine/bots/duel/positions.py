"""Many positions at once, as arrays, each seen from the seat on turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from games.engine.bots.arrays import Flags, Floats, Ints
from games.rules.duel.bets import BETS, TOKENS, TRACK
from games.rules.state import CALL, SeatView

MOVES = (*BETS, CALL)
DRAW = MOVES.index(CALL)
# The last entry of each table below stands both for a DRAW and for a bet not yet made.
NO_BET = -1
RANK_OF = np.array([*(bet.position for bet in BETS.values()), 0])
TOKENS_OF = np.array([*(bet.tokens for bet in BETS.values()), 0])
COUNTS = TOKENS.stop
REMEMBERED_BETS = 3


@dataclass(frozen=True)
class Positions:
    # How many of each rank the seat on turn holds, and how many the other does.
    own: Ints
    other: Ints
    # The latest first: the standing bet, the seat's own, and the other's before that.
    bets: Ints
    # As `stakes.SITUATIONS` describes.
    situations: Ints

    @classmethod
    def opening(cls, own: Ints, other: Ints, situations: Ints) -> Self:
        return cls(own, other, np.full((len(own), REMEMBERED_BETS), NO_BET), situations)

    @classmethod
    def seen_in(cls, view: SeatView) -> Self:
        """The one position of a seat on turn, with the other's hand left empty."""
        assert view.seat is not None
        assert view.hand is not None
        own = counted(np.array([[TRACK.index(card[0]) for card in view.hand]]))
        bets = [*(MOVES.index(bid.code) for bid in view.bids[::-1]), *[NO_BET] * REMEMBERED_BETS]
        healths = view.seats[view.seat].health, view.seats[1 - view.seat].health
        situation = [len(view.hand), *healths, len(view.bids) % 2 == 0]
        return cls(own, 0 * own, np.array([bets[:REMEMBERED_BETS]]), np.array([situation]))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.own)

    def __getitem__(self, rows: Flags | Ints) -> Self:
        return type(self)(self.own[rows], self.other[rows], self.bets[rows], self.situations[rows])

    def legal(self) -> Flags:
        legal: Flags = np.arange(len(MOVES)) > self.bets[:, :1]
        legal[:, DRAW] = (self.bets[:, 1] != NO_BET) | (self.bets[:, 0] == DRAW - 1)
        return legal

    def after(self, bets: Ints) -> Self:
        """The other's positions, once the seat has made these bets."""
        cards, own, other, opened = self.situations.T
        return type(self)(
            self.other,
            self.own,
            np.column_stack([bets, self.bets[:, :-1]]),
            np.column_stack([cards, other, own, 1 - opened]),
        )

    def backing(self) -> Ints:
        """For each move, the seat's cards of the rank that it would be shooting with."""
        held = self.own[:, RANK_OF]
        held[:, DRAW] = held[np.arange(len(self)), self.bets[:, 1]]
        return held

    def drawn(self, stakes: Floats) -> Floats:
        """What the seat gets by drawing, out of one of the tables of `Stakes`."""
        shots, rows = self.bets[:, :2], np.arange(len(self))[:, None]
        found = self.own[rows, RANK_OF[shots]] + self.other[rows, RANK_OF[shots]]
        taken, dealt = (TOKENS_OF[shots] * (found >= TOKENS_OF[shots])).T
        worth: Floats = stakes[(*self.situations.T, 0, dealt, taken)]
        return worth


def counted(ranks: Ints) -> Ints:
    """Hands, given as rows of places on the track, as their counts of each rank."""
    cells = ranks + len(TRACK) * np.arange(len(ranks))[:, None]
    return np.bincount(cells.ravel(), minlength=len(ranks) * len(TRACK)).reshape(-1, len(TRACK))
