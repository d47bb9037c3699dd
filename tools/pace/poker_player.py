"""A stand-in for a person at Liar's Poker. It knows the exact odds, and reads no bids."""

import random
from collections import defaultdict
from functools import cache, lru_cache

from games.rules.cards import Card
from games.rules.poker import all_bids, probability
from games.rules.poker.bids import Bid, Need
from games.rules.poker.game import Poker
from games.rules.state import CALL, SeatView

BELIEVABLE = 0.5


@lru_cache(maxsize=16)
def believed(known: tuple[Card, ...], cards_in_play: int, wild_twos: bool) -> frozenset[str]:
    # A bid is no likelier than a part of it, which spares working out most of the odds.
    extensions = _extensions(wild_twos)
    pending, found = list(extensions[None]), set()
    while pending:
        bid = pending.pop()
        if bid.size > cards_in_play:
            continue
        chance = probability(bid, known, cards_in_play=cards_in_play, wild_twos=wild_twos)
        if float(chance) >= BELIEVABLE:
            found.add(str(bid))
            pending += extensions[str(bid)]
    return frozenset(found)


@cache
def _extensions(wild_twos: bool) -> dict[str | None, list[Bid]]:
    """Every bid, under the code of the longest bid that it starts with, or else under None."""
    bids = all_bids(wild_twos=wild_twos)
    codes = {_card_by_card(bid): str(bid) for bid in bids}
    extensions = defaultdict(list)
    for bid in bids:
        cards = _card_by_card(bid)
        starts = (cards[:size] for size in reversed(range(bid.size)))
        extensions[next((codes[start] for start in starts if start in codes), None)].append(bid)
    return extensions


def _card_by_card(bid: Bid) -> tuple[Need, ...]:
    return tuple(need._replace(size=1) for need in bid.needs for _ in range(need.size))


_HOPELESS = 0.05
_BLUFF_RATE = 0.15
_BLUFF_REACH = 10


def choose(game: Poker, view: SeatView, rng: random.Random) -> str:
    known, in_play = (*(view.hand or ()), *view.board), view.cards_in_play

    def chance(code: str) -> float:
        return float(game.chance(view, code))

    standing = chance(view.standing_bid.code) if view.standing_bid else 1
    if standing < _HOPELESS:
        return CALL
    raises = [move for move in game.legal_moves(view) if move != CALL]
    beliefs = believed(known, in_play, game.wild_twos)
    honest = [code for code in raises if code in beliefs]
    if not raises or (not honest and standing < BELIEVABLE):
        return CALL
    if honest and rng.random() >= _BLUFF_RATE:
        return rng.choice(honest)
    bluffs = [code for code in raises[:_BLUFF_REACH] if _HOPELESS <= chance(code) < BELIEVABLE]
    return rng.choice(bluffs or honest or raises[:1])
