"""Whole matches between simulated players, counted in moves and in waits."""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from games.engine.bots import Strategy
from games.engine.bots.duel import easy
from games.engine.bots.orders import Order, forced_move
from games.rules.game import Game
from games.rules.state import CALL, PlacedBid, SeatView, State
from tools.pace import poker_player

PLAYERS: dict[str, Strategy] = {"poker": poker_player.choose, "duel": easy.choose}


def choose(game: Game, view: SeatView, rng: random.Random) -> str:
    return PLAYERS[game.key](game, view, rng)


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


class Orders(Enum):
    """When the players set standing orders."""

    NEVER = auto()
    AFTER_MOVING = auto()
    AT_EVERY_DEAL_TOO = auto()


class Tally(NamedTuple):
    moves: int
    waits: int


def play_matches(game: Game, count: int, seed: str, orders: Orders = Orders.NEVER) -> list[Tally]:
    rng = random.Random(seed)
    return [_Match(game, orders, rng).play() for _ in range(count)]


class _Match:
    def __init__(self, game: Game, orders: Orders, rng: random.Random) -> None:
        self.game, self.orders, self.rng = game, orders, rng
        self.order_of: dict[int, Callable[[], Order]] = {}
        # Whoever last moved in person. They stay until the table has to wait for someone else.
        self.present: int | None = None
        self.waits = 0

    def play(self) -> Tally:
        state, moves = self.game.start(self.rng.randrange(self.game.seat_count)), 0
        while state.outcome is None:
            state = self._deal(state)
            while (seat := state.turn) is not None:
                move = self._by_order(state, seat) or self._in_person(state, seat)
                state = self.game.play(state, seat, move).state
                moves += 1
        return Tally(moves, self.waits)

    def _deal(self, state: State) -> State:
        state = self.game.begin_round(state, self.game.deal(state, self.rng))
        self.order_of.clear()
        if self.orders is Orders.AT_EVERY_DEAL_TOO:
            for seat in state.still_in:
                if seat != state.turn:
                    self._set_order(state, seat)
        return state

    def _by_order(self, state: State, seat: int) -> str | None:
        if self.orders is Orders.NEVER:
            return None
        view = self.game.view(state, seat)
        if forced := forced_move(self.game, view):
            return forced
        return self.order_of[seat]().move(self.game, view) if seat in self.order_of else None

    def _in_person(self, state: State, seat: int) -> str:
        if seat != self.present:
            if self.present is not None:
                self._set_order(state, self.present)
            self.present = seat
            self.waits += 1
        return choose(self.game, self.game.view(state, seat), self.rng)

    def _set_order(self, state: State, seat: int) -> None:
        # From what the seat sees now, but only worked out if the turn reaches it: many never do.
        view = self.game.view(state, seat)
        self.order_of[seat] = cache(partial(choose_order, self.game, view, self.rng))
