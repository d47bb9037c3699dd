"""A standing order: a player's own strategy for the rest of one round."""

from dataclasses import dataclass, field, replace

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
        as_if_named = replace(view, bids=(PlacedBid(standing.seat, self.call_from),))
        return standing.code == self.call_from or standing.code in game.legal_moves(as_if_named)


def forced_move(game: Game, view: SeatView) -> str | None:
    """The only legal move, if there is just one."""
    legal = game.legal_moves(view)
    return legal[0] if len(legal) == 1 else None
