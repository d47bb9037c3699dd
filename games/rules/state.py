"""The values that every game passes around. All are immutable."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from games.rules.cards import Card

CALL = "call"
ROUNDS_REMEMBERED = 12


class Ending(StrEnum):
    """How a round ended."""

    CALL = "call"
    TIMEOUT = "timeout"
    RESIGNATION = "resignation"


class Outcome(StrEnum):
    """Why a match ended. The places are on the seats."""

    CARDS = "cards"
    KILL = "kill"
    HEALTH = "health"
    TIMEOUT = "timeout"
    RESIGNATION = "resignation"
    NO_SHOW = "no_show"


def _left_of(seat: int, still_in: Sequence[int]) -> int:
    return next((other for other in still_in if other > seat), still_in[0])


class PlacedBid(NamedTuple):
    seat: int
    code: str


@dataclass(frozen=True)
class Standing:
    """What everyone knows of one seat."""

    cards: int
    health: int | None = None
    place: int | None = None
    has_moved: bool = False
    missed_last_turn: bool = False


@dataclass(frozen=True)
class Deal:
    # Out of the repr, so that no traceback or log line shows a hand.
    hands: tuple[tuple[Card, ...], ...] = field(repr=False)
    board: tuple[Card, ...] = ()


class ShownRound(NamedTuple):
    """A round whose hands a call showed to everyone."""

    deal: Deal
    bids: tuple[PlacedBid, ...]


@dataclass(frozen=True)
class State:
    """A whole match, hidden cards included. Between rounds and at the end there is no deal."""

    seats: tuple[Standing, ...]
    round_number: int
    opener: int
    deal: Deal | None = None
    bids: tuple[PlacedBid, ...] = ()
    outcome: Outcome | None = None
    # Some of the latest, oldest first. No rule turns on them.
    shown: tuple[ShownRound, ...] = field(default=(), compare=False)

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.seats) if standing.place is None]

    @property
    def turn(self) -> int | None:
        if self.deal is None:
            return None
        return self.left_of(self.bids[-1].seat) if self.bids else self.opener

    def left_of(self, seat: int) -> int:
        return _left_of(seat, self.still_in)

    def with_seat(self, seat: int, standing: Standing) -> Self:
        return replace(self, seats=(*self.seats[:seat], standing, *self.seats[seat + 1 :]))

    def next_round(self, opener: int) -> Self:
        return type(self)(self.seats, self.round_number + 1, opener, shown=self.shown)

    def finished(self, outcome: Outcome, scores: dict[int, int]) -> Self:
        """Places the seats still in by their scores, highest first, ties shared."""
        state = replace(self, deal=None, bids=(), outcome=outcome)
        for seat, score in scores.items():
            place = 1 + sum(other > score for other in scores.values())
            state = state.with_seat(seat, replace(self.seats[seat], place=place))
        return state


@dataclass(frozen=True)
class RoundResult:
    ending: Ending
    ended_by: int
    loser: int | None = None
    went_out: int | None = None


class Step(NamedTuple):
    """The state after a move, and the round's result if the move ended it."""

    state: State
    result: RoundResult | None = None


@dataclass(frozen=True)
class SeatView:
    """All that one seat may know of the round in play. A spectator has no seat and no hand."""

    seat: int | None
    hand: tuple[Card, ...] | None = field(repr=False)
    board: tuple[Card, ...]
    seats: tuple[Standing, ...]
    round_number: int
    turn: int | None
    bids: tuple[PlacedBid, ...]
    shown: tuple[ShownRound, ...] = ()

    @property
    def cards_in_play(self) -> int:
        return sum(standing.cards for standing in self.seats) + len(self.board)

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.seats) if standing.cards]

    @property
    def next_seat(self) -> int:
        """Who plays after this seat."""
        assert self.seat is not None
        return _left_of(self.seat, self.still_in)

    @property
    def standing_bid(self) -> PlacedBid | None:
        return self.bids[-1] if self.bids else None
