"""Plays the rules alone, with chosen cards."""

import random
from dataclasses import replace

from games.rules.cards import DECK
from games.rules.state import Deal


class Stacked(random.Random):
    """Deals threes to nines, from the lowest. So `1x3` to `1x6` are true, and `1xT` up false."""

    def sample(self, population, k):
        if population is not DECK:
            return super().sample(population, k)
        return [rank + suit for suit in "CDHS" for rank in "3456789"]


def dealt(game, *hands, state=None, board=""):
    """A round with these hands, which also set the seats' card counts. Seat 0 opens."""
    state = state or game.start(opener=0)
    cards = tuple(tuple(hand.split()) for hand in hands)
    seats = tuple(replace(s, cards=len(hand)) for s, hand in zip(state.seats, cards, strict=True))
    return game.begin_round(replace(state, seats=seats), Deal(cards, tuple(board.split())))


def shuffled(game, state, rng=None):
    return game.deal_all(state, rng or random.Random(0))


def played(game, state, *moves):
    for move in moves:
        step = game.play(state, state.turn, move)
        state = step.state
    return step


def play_out(game, choose, rng):
    """The final state of a match in which `choose(view)` picks every move."""
    state = game.start(rng.randrange(game.seat_count))
    while state.outcome is None:
        state = shuffled(game, state, rng)
        state = game.play(state, state.turn, choose(game.view(state, state.turn))).state
    return state


VARIANTS = {
    "classic": ("poker", {}, 2),
    "full table": ("poker", {}, 8),
    "quick": ("poker", {"out_at": 4}, 3),
    "holdem 3": ("poker", {"board": 3}, 4),
    "holdem 4": ("poker", {"board": 4}, 2),
    "holdem 5": ("poker", {"board": 5, "wild_twos": False}, 3),
    "true odds": ("poker", {"order": "odds"}, 4),
    "true odds, nothing wild": ("poker", {"order": "odds", "wild_twos": False}, 2),
    "one card": ("poker", {"start_cards": 1, "out_at": 2}, 5),
    "whole deck": ("poker", {"start_cards": 4, "out_at": 8, "board": 3}, 7),
    "first out": ("poker", {"ending": "first_out", "forfeits": {"card": "take a sip"}}, 5),
    "three rounds heads-up": ("poker", {"open_rounds": 3}, 2),
    "four rounds": ("poker", {"open_rounds": 4, "out_at": 4, "board": 3}, 6),
    "two rounds, first out": ("poker", {"open_rounds": 2, "ending": "first_out"}, 3),
    "duel": ("duel", {}, 2),
    "short duel": ("duel", {"health": 4}, 2),
    "long duel": ("duel", {"health": 18}, 2),
}
