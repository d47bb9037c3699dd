"""Many positions at once, as arrays, each seen from the seat on turn, and the odds in them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from games.engine.bots.arrays import Flags, Floats, Ints
from games.rules.duel.bets import BETS, TOKENS, TRACK, hit_chance
from games.rules.duel.game import ROUNDS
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
    # How many of each rank the seat on turn holds.
    own: Ints
    # The latest first: the standing bet, the seat's own, and the other's before that.
    bets: Ints
    # As `stakes.SITUATIONS` describes.
    situations: Ints

    @classmethod
    def seen_in(cls, view: SeatView) -> Self:
        """The one position of a seat on turn."""
        assert view.seat is not None
        assert view.hand is not None
        own = counted(np.array([[TRACK.index(card[0]) for card in view.hand]]))
        bets = [*(MOVES.index(bid.code) for bid in view.bids[::-1]), *[NO_BET] * REMEMBERED_BETS]
        healths = view.seats[view.seat].health, view.seats[1 - view.seat].health
        situation = [len(view.hand), *healths, len(view.bids) % 2 == 0]
        return cls(own, np.array([bets[:REMEMBERED_BETS]]), np.array([situation]))

    def __len__(self) -> int:
        return len(self.own)

    def legal(self) -> Flags:
        legal: Flags = np.arange(len(MOVES)) > self.bets[:, :1]
        legal[:, DRAW] = (self.bets[:, 1] != NO_BET) | (self.bets[:, 0] == DRAW - 1)
        return legal

    def backing(self) -> Ints:
        """For each move, the seat's cards of the rank that it would be shooting with."""
        held = self.own[:, RANK_OF]
        held[:, DRAW] = held[np.arange(len(self)), self.bets[:, 1]]
        return held


def counted(ranks: Ints) -> Ints:
    """Hands, given as rows of places on the track, as their counts of each rank."""
    cells = ranks + len(TRACK) * np.arange(len(ranks))[:, None]
    return np.bincount(cells.ravel(), minlength=len(ranks) * len(TRACK)).reshape(-1, len(TRACK))


def _damage_table() -> Floats:
    """By cards in each hand, tokens bet and cards held of the rank."""
    table = np.zeros((ROUNDS + 1, COUNTS, COUNTS), np.float32)
    for cards, tokens, held in np.ndindex(table.shape):
        table[cards, tokens, held] = float(tokens * hit_chance(tokens, held, cards, cards))
    return table


_DAMAGE = _damage_table()


def expected_damage(positions: Positions) -> Floats:
    """Of the shot that each move leaves the seat with. It reads no bets."""
    tokens = np.tile(TOKENS_OF, (len(positions), 1))
    tokens[:, DRAW] = TOKENS_OF[positions.bets[:, 1]]
    damage: Floats = _DAMAGE[positions.situations[:, :1], tokens, positions.backing()]
    return damage
