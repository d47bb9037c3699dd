"""A round of an ended match, holding only the cards that one viewer may see."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules.cards import Card
from games.rules.state import Deal, PlacedBid, RoundResult, SeatView, Standing


@dataclass(frozen=True)
class SeenRound:
    number: int
    opener: int
    # Cards and health, as the round began. A seat that is out has no cards.
    before: tuple[Standing, ...]
    # How far each seat stood from going out, once the round had ended.
    lives_left: tuple[int, ...]
    # None for a hand that the viewer never saw.
    hands: tuple[tuple[Card, ...] | None, ...] = field(repr=False)
    board: tuple[Card, ...]
    bids: tuple[PlacedBid, ...]
    # None if it was dealt again, thrown in, or still open at the match's end.
    result: RoundResult | None
    # Only if a call showed every hand.
    shown: Deal | None

    def view(self, seat: int, bids_made: int) -> SeatView:
        """What the seat saw on its turn, after so many bids."""
        bids = self.bids[:bids_made]
        return SeatView(seat, self.hands[seat], self.board, self.before, self.number, seat, bids)


class Stake(NamedTuple):
    """What a showdown was worth to one seat on the odds, and what it brought."""

    seat: int
    expected: float
    actual: int

    @property
    def luck(self) -> float:
        return self.actual - self.expected
