"""A standing order: a player's own strategy for the rest of one round."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.rules.game import Game
from games.rules.state import CALL, PlacedBid, SeatView

ANY_BID = "any"


@dataclass(frozen=True)
class Order:
    """Call from one bid up. Otherwise raise to another, if that is legal. Otherwise ask."""

    # As secret as a hand, so out of the repr.
    call_from: str = field(default="", repr=False)
    raise_to: str = field(default="", repr=False)

    def move(self, game: Game, view: SeatView) -> str | None:
        """None if the player has to be asked."""
        legal = game.legal_moves(view)
        if CALL in legal and self._calls(game, view):
            return CALL
        return self.raise_to if self.raise_to in legal else None

    def _calls(self, game: Game, view: SeatView) -> bool:
        standing = view.standing_bid
        if not self.call_from or standing is None:
            return False
        if self.call_from == ANY_BID:
            return True
        # Some bids beat each other neither way. Such a bid is not "up" from the named one.
        return standing.code in (self.call_from, *_raises_over(game, view, self.call_from))


class Prospects(NamedTuple):
    """What a waiting seat's next turn can hold. Both are empty if the round must end sooner."""

    # The bids that can be standing then.
    faced: set[str]
    raises: set[str]


def prospects(game: Game, view: SeatView) -> Prospects:
    """Each player whose turn comes first has to raise, or else the round ends."""
    assert view.turn is not None
    assert view.seat is not None
    seats = view.still_in
    players_first = (seats.index(view.seat) - seats.index(view.turn)) % len(seats)
    if not players_first:
        # The round waits for the seat, while somebody else finishes their turn.
        return Prospects({bid.code for bid in view.bids[-1:]}, set(_bids(game, view)))
    lowest_first = _bids(game, replace(view, bids=()))
    faced = set(_bids(game, view))
    for _ in range(players_first - 1):
        faced = _raises_over_any(game, view, filter(faced.__contains__, lowest_first))
    return Prospects(faced, _raises_over_any(game, view, filter(faced.__contains__, lowest_first)))


def _raises_over_any(game: Game, view: SeatView, lowest_first: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for code in lowest_first:
        # Whatever beats a raise over a lower bid beats that bid too, and has been found.
        if code not in found:
            found.update(_raises_over(game, view, code))
    return found


def _raises_over(game: Game, view: SeatView, code: str) -> list[str]:
    assert view.turn is not None
    return _bids(game, replace(view, bids=(PlacedBid(view.turn, code),)))


def _bids(game: Game, view: SeatView) -> list[str]:
    """The bids that the seat could make, if it were its turn."""
    return [move for move in game.legal_moves(replace(view, turn=view.seat)) if move != CALL]


def forced_move(game: Game, view: SeatView) -> str | None:
    """The only legal move, if there is just one."""
    legal = game.legal_moves(view)
    return legal[0] if len(legal) == 1 else None
