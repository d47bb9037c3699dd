"""Which poker bids are at least as likely as not, given some of the cards in play."""

from collections import defaultdict
from functools import cache, lru_cache

from games.rules.cards import Card
from games.rules.poker import all_bids, probability
from games.rules.poker.bids import Bid, Need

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
