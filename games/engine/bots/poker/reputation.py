"""How far to trust each player, by what their cards showed of their earlier bids.

No fixed amount of trust will do: enough to read an honest player is easy prey to one who never is.
"""

from dataclasses import replace

from games.engine.bots.poker.opponent import Opponent
from games.rules.poker.game import Poker
from games.rules.state import SeatView

# A stranger counts as having made this many bids, and this share of them on nothing.
_STRANGERS_BIDS = 2
STRANGERS_WILDNESS = 0.35
_BIDS_REMEMBERED = 10
# Anybody's hand would do for a bid that is this likely to a spectator.
_TELLS_NOTHING = 0.9
_WILDEST = {"bluffs": 0.75, "stretches": 0.1, "sceptics": 0.7}


def wildness(game: Poker, view: SeatView, seat: int, at_first: float) -> float:
    """From 0, if their hand always backed their bids, to 1, if it never did."""
    unbacked: list[bool] = []
    for deal, bids in reversed(view.shown):
        seats = tuple(
            replace(standing, cards=len(hand))
            for standing, hand in zip(view.seats, deal.hands, strict=True)
        )
        watching = replace(view, hand=None, board=deal.board, seats=seats)
        holding = replace(watching, hand=deal.hands[seat])
        for code in (bid.code for bid in reversed(bids) if bid.seat == seat):
            if len(unbacked) < _BIDS_REMEMBERED:
                public = game.chance(watching, code)
                unbacked += [game.chance(holding, code) < public] * (public < _TELLS_NOTHING)
    return (sum(unbacked) + _STRANGERS_BIDS * at_first) / (len(unbacked) + _STRANGERS_BIDS)


def as_wild_as(honest: Opponent, wildness: float, players: int) -> Opponent:
    # The more hands there are, the less the bidder's can excuse, and the more people call.
    honest = honest._replace(sceptics=max(honest.sceptics, 1 - 2 / players))
    changes = {name: (most - getattr(honest, name)) * wildness for name, most in _WILDEST.items()}
    return honest._replace(**{name: getattr(honest, name) + by for name, by in changes.items()})
