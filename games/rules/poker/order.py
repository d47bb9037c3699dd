"""What counts as a raise, in the classic order and in the true-odds order."""

from functools import cache, lru_cache
from itertools import compress, repeat

from games.rules.poker.bids import Bid, all_bids, parse_bid
from games.rules.poker.odds import probability

WEIGHT_TO_DROP_A_FAMILY = 2
_RAISES_KEPT = 256


def beats(new: Bid, old: Bid) -> bool:
    """The classic order. It is partial: some pairs beat each other neither way."""
    return new.listing_key > old.listing_key and (
        new.family >= old.family or new.weight >= old.weight + WEIGHT_TO_DROP_A_FAMILY
    )


@lru_cache(_RAISES_KEPT)
def raises(
    standing: str | None, cards_in_play: int, wild_twos: bool, by_odds: bool
) -> tuple[str, ...]:
    """The codes that may follow the standing bid, lowest first."""
    bids, codes = _in_order(cards_in_play, wild_twos, by_odds)
    if standing is None:
        return codes
    if by_odds:
        return codes[codes.index(standing) + 1 :]
    return tuple(compress(codes, map(beats, bids, repeat(parse_bid(standing)))))


@cache
def _in_order(
    cards_in_play: int, wild_twos: bool, by_odds: bool
) -> tuple[list[Bid], tuple[str, ...]]:
    bids = (odds_order if by_odds else all_bids)(cards_in_play, wild_twos)
    return bids, tuple(map(str, bids))


def odds_order(cards_in_play: int, wild_twos: bool = True) -> list[Bid]:
    """The bids that fit, likeliest first. Any later bid is a raise."""
    return list(_odds_order(cards_in_play, wild_twos))


@cache
def _odds_order(cards_in_play: int, wild_twos: bool) -> tuple[Bid, ...]:
    # The sort is stable, so equal chances keep the listing order.
    return tuple(
        sorted(
            all_bids(cards_in_play, wild_twos),
            key=lambda bid: -probability(bid, cards_in_play=cards_in_play, wild_twos=wild_twos),
        )
    )
