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

    def holding(self, hand: Sequence[Card]) -> Self:
        return self if self.cards == len(hand) else replace(self, cards=len(hand))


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
class OpenRound:
    """A round that has not ended. It has no deal while it waits for one."""

    number: int
    opener: int
    deal: Deal | None = None
    bids: tuple[PlacedBid, ...] = ()


@dataclass(frozen=True)
class State:
    """A whole match, hidden cards included. A seat's `cards` are those of its next deal."""

    seats: tuple[Standing, ...]
    # Oldest first. There are none at the end.
    rounds: tuple[OpenRound, ...]
    # Of the newest round.
    round_number: int
    # Whose turn it is, or will be once the cards are dealt.
    mover: int
    outcome: Outcome | None = None
    # Some of the latest, in the order in which they ended. No rule turns on them.
    shown: tuple[ShownRound, ...] = field(default=(), compare=False)

    @classmethod
    def before_deal(cls, seats: Sequence[Standing], opener: int, round_number: int = 1) -> Self:
        return cls(tuple(seats), (OpenRound(round_number, opener),), round_number, opener)

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.seats) if standing.place is None]

    @property
    def undealt(self) -> OpenRound | None:
        return next((round for round in self.rounds if round.deal is None), None)

    @property
    def turn(self) -> int | None:
        """None at the end, and while a round waits for its deal."""
        return None if self.outcome or self.undealt else self.mover

    @property
    def waiting(self) -> list[OpenRound]:
        """The rounds in which the mover has yet to move on this turn."""
        return [round for round in self.rounds if self.next_in(round) == self.mover]

    @property
    def round(self) -> OpenRound:
        """The one that the mover must answer next."""
        return self.waiting[0]

    def next_in(self, round: OpenRound) -> int:
        return self.left_of(round.bids[-1].seat) if round.bids else round.opener

    def left_of(self, seat: int) -> int:
        return _left_of(seat, self.still_in)

    def with_seat(self, seat: int, standing: Standing) -> Self:
        return replace(self, seats=(*self.seats[:seat], standing, *self.seats[seat + 1 :]))

    def with_round(self, changed: OpenRound) -> Self:
        rounds = (changed if round.number == changed.number else round for round in self.rounds)
        return replace(self, rounds=tuple(rounds))

    def without(self, *closed: OpenRound) -> Self:
        numbers = {round.number for round in closed}
        return replace(self, rounds=tuple(r for r in self.rounds if r.number not in numbers))

    def next_round(self, opener: int) -> Self:
        """With one more round, which waits for its deal."""
        round = OpenRound(self.round_number + 1, opener)
        return replace(self, rounds=(*self.rounds, round), round_number=round.number)

    def finished(self, outcome: Outcome, scores: dict[int, int]) -> Self:
        """Places the seats still in by their scores, highest first, ties shared."""
        state = replace(self, rounds=(), outcome=outcome)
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
    # What a timeout cost the loser beyond the usual card, because several rounds waited.
    extra_cards: int = 0


class Step(NamedTuple):
    """The state after a move, and the round's result if the move ended it."""

    state: State
    result: RoundResult | None = None


@dataclass(frozen=True)
class SeatView:
    """All that one seat may know of one open round. A spectator has no seat and no hand."""

    seat: int | None
    hand: tuple[Card, ...] | None = field(repr=False)
    board: tuple[Card, ...]
    # Their `cards` are those in this round.
    seats: tuple[Standing, ...]
    round_number: int
    # Who moves next in this round.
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
