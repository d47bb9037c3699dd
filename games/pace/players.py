"""What a simulated player does on its turn, and the order that it leaves off turn."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from games.pace import poker_player
from games.rules.game import Game
from games.rules.state import CALL, PlacedBid, SeatView
from games.strategies.duel import easy
from games.strategies.orders import Order

_PLAYERS: dict[str, Callable[[Any, SeatView, random.Random], str]] = {
    "poker": poker_player.choose,
    "duel": easy.choose,
}


def choose(game: Game, view: SeatView, rng: random.Random) -> str:
    return _PLAYERS[game.key](game, view, rng)


def choose_order(game: Game, view: SeatView, rng: random.Random) -> Order:
    """Plays ahead from the cheapest raise, so that an order is in the player's own style.

    It raises to what it would answer that with. It then imagines each of its answers bid
    against it, and calls from the first that it would call. The view must leave a raise.
    """
    assert view.turn is not None
    on_turn = replace(view, turn=view.seat)
    bids = game.legal_moves(on_turn)[:1]
    while True:
        facing = replace(on_turn, bids=(*view.bids, PlacedBid(view.turn, bids[-1])))
        if (answer := choose(game, facing, rng)) == CALL:
            return Order(call_from=bids[-1], raise_to=bids[1] if len(bids) > 1 else "")
        bids.append(answer)
