"""Deals the hidden hands many times over, in a way that fits the bidding."""

from collections.abc import Mapping
from math import comb
from typing import NamedTuple

import numpy as np

from games.engine.bots.arrays import Floats
from games.engine.bots.poker.bulk_odds import as_row
from games.engine.bots.poker.opponent import Opponent
from games.engine.bots.poker.position import Position
from games.rules.poker.bids import naturals

DEALS = 256
_BIDS_READ = 8


class Deals(NamedTuple):
    """A row for each imagined deal."""

    # What the next player sees: their hand and the board.
    next_players: Floats
    # That, our own hand, and those that were read. The other hands are left to exact odds.
    together: Floats


def imagine(
    position: Position, opponents: Mapping[int, Opponent], rng: np.random.Generator
) -> Deals:
    """Reads the bids of the seats in `opponents`."""
    read = [seat for seat in position.latest_bidders if seat in opponents]
    together = np.tile(position.known, (DEALS, 1))
    hands = {}
    # Two hands may want one card. The later bidder has it, and the other draws at random.
    for seat in dict.fromkeys([*read, position.next_seat]):
        wanted = _likely_hands(position, seat, opponents[seat], rng) if seat in read else 0
        queue = 2 * together - wanted - rng.random(together.shape)
        dealt = np.argsort(queue, axis=1)[:, : position.hand_size(seat)]
        hands[seat] = np.zeros_like(together)
        np.put_along_axis(hands[seat], dealt, 1, axis=1)
        together += hands[seat]
    return Deals(hands[position.next_seat] + position.board, together)


def _likely_hands(
    position: Position, seat: int, opponent: Opponent, rng: np.random.Generator
) -> Floats:
    bids = position.bids_of(seat)[-max(1, _BIDS_READ // len(position.still_in)) :]
    hands, prior = _any_hands(position, seat, rng)
    weights = prior.copy()
    for old, new in bids:
        weights *= _fit(position, opponent, hands + position.board, prior, old, new)
    # Evenly spaced picks lose less than independent ones.
    picks = (np.arange(DEALS) + rng.random()) / DEALS * weights.sum()
    return rng.permutation(hands[np.searchsorted(weights.cumsum()[:-1], picks)])


def _any_hands(position: Position, seat: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Hands, and the chance of each. Those that support the last bid are rare, so it draws more."""
    game, size = position.game, position.hand_size(seat)
    bid = position.bidding.bids[position.bids_of(seat)[-1][1]]
    helps = as_row(game.wild_cards.union(*(naturals(need, game.wild_twos) for need in bid.needs)))
    useful, useless = (np.flatnonzero(each > position.known) for each in (helps, 1 - helps))

    ways = np.array([comb(len(useful), n) * comb(len(useless), size - n) for n in range(size + 1)])
    rates = np.sqrt(ways / ways.sum()) + (ways > 0) / size
    counts = rng.choice(size + 1, DEALS, p=rates / rates.sum())
    hands = np.zeros((DEALS, len(helps)), dtype=np.float32)
    for cards, count in ((useful, counts), (useless, size - counts)):
        hands[:, cards] = rng.permuted(np.arange(len(cards)) < count[:, None], axis=1)
    chances = ways[counts] / rates[counts]
    return hands, chances / chances.sum()


def _fit(
    position: Position, opponent: Opponent, hands: Floats, prior: Floats, old: int | None, new: int
) -> Floats:
    """How much likelier than usual each hand is to answer the old bid with the new."""
    chances, public = position.bidding.chances, position.public
    open_to_them = np.append(position.plausible_raises(old, besides=new), new)
    own = chances(hands, open_to_them)
    earnest = opponent.raises(own, public[open_to_them])[:, -1].astype(float)
    if old is not None:
        calls = opponent.calls(chances(hands, np.array([old]))[:, 0], own.max(axis=1), public[old])
        earnest *= 1 + opponent.whim - calls
    stretched = own[:, -1] + 1e-9
    fit: Floats = (
        (1 - opponent.bluffs - opponent.stretches) * earnest / (earnest @ prior)
        + opponent.stretches * stretched / (stretched @ prior)
        + opponent.bluffs
    )
    return fit
