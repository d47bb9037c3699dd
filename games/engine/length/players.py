"""What a simulated player does on its turn, and the order that it leaves off turn."""

import random
from dataclasses import replace

from games.engine.bots.orders import Order
from games.engine.length.game_models import model_of
from games.rules.game import Game
from games.rules.state import CALL, PlacedBid, SeatView


def choose(game: Game, view: SeatView, rng: random.Random) -> str:
    model = model_of(game.key)
    assert model is not None
    return model.choose(game, view, rng)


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
