"""Ways to play without thinking, which a good bot should punish."""

import random

from games.rules.game import Game
from games.rules.state import CALL, SeatView

_BLUFF_REACH = 20
# From the lowest, enough to reach every five-card full house. Weighing them all takes long.
_REACH = 300


def always_call(game: Game, view: SeatView, rng: random.Random) -> str:
    """When it has to bid, it makes its likeliest bid."""
    return CALL if CALL in game.legal_moves(view) else never_call(game, view, rng)


def never_call(game: Game, view: SeatView, rng: random.Random) -> str:
    """Makes its likeliest raise, the lowest of equals, for as long as there is one."""
    return max(_raises(game, view), key=lambda code: game.chance(view, code), default=CALL)


def lowest_raise(game: Game, view: SeatView, rng: random.Random) -> str:
    return game.legal_moves(view)[0]


def always_bluff(game: Game, view: SeatView, rng: random.Random) -> str:
    """Makes one of the lowest raises that it thinks false."""
    raises = _raises(game, view)
    bluffs = [code for code in raises if 0 < game.chance(view, code) < 0.5]
    return rng.choice(bluffs[:_BLUFF_REACH] or raises or [CALL])


def bluff_then_call(game: Game, view: SeatView, rng: random.Random) -> str:
    """Bluffs once a round, and calls whatever comes back."""
    has_bid = any(bid.seat == view.seat for bid in view.bids)
    return CALL if has_bid else always_bluff(game, view, rng)


def _raises(game: Game, view: SeatView) -> list[str]:
    return [move for move in game.legal_moves(view) if move != CALL][:_REACH]


TRICKS = {
    "always-call": always_call,
    "never-call": never_call,
    "lowest-raise": lowest_raise,
    "always-bluff": always_bluff,
    "bluff-then-call": bluff_then_call,
}
