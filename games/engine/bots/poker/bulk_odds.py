"""The exact chances of many bids from many hands at once, as floats.

A bid's chance turns only on its shape, on how much of it a hand holds, and on the hand's wilds.
Each such case has a number, which is a weighted sum of a few counts of the hand's cards. So one
matrix product finds every case, and one look-up every chance.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from games.engine.bots.arrays import Floats, Indexes
from games.rules.cards import DECK, Card
from games.rules.poker.bids import Bid, all_bids, naturals, wilds
from games.rules.poker.odds import Wants, winning_draws

_SPAN = len(DECK) + 1
_CHOOSE = np.array([[comb(n, k) for k in range(_SPAN)] for n in range(_SPAN)], dtype=float)


def as_row(cards: Iterable[Card]) -> Floats:
    """A hand, as a 0 or 1 for each card of the deck."""
    held = set(cards)
    return np.array([card in held for card in DECK], dtype=np.float32)


class _Count(NamedTuple):
    """How many of these cards a hand holds, up to a limit."""

    cards: frozenset[Card]
    most: int


class BulkOdds:
    def __init__(self, wild_twos: bool) -> None:
        self.bids = all_bids(wild_twos=wild_twos)
        self._wild_twos, self._wilds = wild_twos, wilds(wild_twos)
        self._cases: list[tuple[int, ...]] = []
        self._first_case: dict[Wants, int] = {}
        self._starts = np.array([self._start_of(bid) for bid in self.bids], dtype=np.float32)

        sums = [dict(self._weighted_counts(bid)) for bid in self.bids]
        rows = {count: row for row, count in enumerate({c: 0 for each in sums for c in each})}
        self._counted = np.array([as_row(count.cards) for count in rows]).T
        self._limits = np.array([count.most for count in rows], dtype=np.float32)
        self._weights = np.zeros((len(self.bids), len(rows)), dtype=np.float32)
        for number, weighted in enumerate(sums):
            self._weights[number, [rows[count] for count in weighted]] = list(weighted.values())

        self._helpful = np.array([len(ways) - 1 for ways in self._cases])
        self._ways = np.array([ways + (0,) * (_SPAN - len(ways)) for ways in self._cases], float)

    def chances(self, hands: Floats, bids: Indexes, cards_in_play: int) -> Floats:
        """A row for each hand, all of one size, and a column for each of these of `self.bids`."""
        counts = np.minimum(hands @ self._counted, self._limits)
        cases = counts @ self._weights[bids].T
        cases += self._starts[bids]
        by_case = _chances_by_case(self, int(hands[0].sum()), cards_in_play)
        return by_case.take(cases.astype(np.intp))

    def _needs(self, bid: Bid) -> Wants:
        needs = ((need.size, len(naturals(need, self._wild_twos))) for need in bid.needs)
        return tuple(sorted(needs) if _is_run(bid) else needs)

    def _start_of(self, bid: Bid) -> int:
        needs = self._needs(bid)
        if needs not in self._first_case:
            self._first_case[needs] = len(self._cases)
            for wants, seen in product(_what_may_lack(needs), range(len(self._wilds) + 1)):
                self._cases.append(winning_draws(wants, seen, len(self._wilds) - seen))
        return self._first_case[needs]

    def _weighted_counts(self, bid: Bid) -> Iterator[tuple[_Count, int]]:
        """The digits of a case's number, in the order in which `_start_of` lists the cases."""
        yield _Count(self._wilds, len(self._wilds)), 1
        weight = len(self._wilds) + 1
        for need in reversed(bid.needs):
            if cards := naturals(need, self._wild_twos):
                yield _Count(cards, 1 if _is_run(bid) else len(cards)), weight
                weight *= 1 if _is_run(bid) else len(cards) + 1

    def by_case(self, known: int, cards_in_play: int) -> Floats:
        unseen, draws = len(DECK) - known, cards_in_play - known
        # Below zero only in cases that so many known cards cannot be.
        others = np.maximum(unseen - self._helpful, 0)
        good = (self._ways[:, : draws + 1] * _CHOOSE[others, draws::-1]).sum(axis=1)
        return np.asarray(good / _CHOOSE[unseen, draws], dtype=np.float32)


bulk_odds = cache(BulkOdds)
_chances_by_case = lru_cache(maxsize=128)(BulkOdds.by_case)


def _is_run(bid: Bid) -> bool:
    """Whether the bid needs one card of each of several sorts, so that any will do as well."""
    return bid.needs[0].size == 1


def _what_may_lack(needs: Wants) -> Iterator[Wants]:
    if needs[0][0] == 1:
        yield from (needs[:lacking] for lacking in range(len(needs), -1, -1))
        return
    for held in product(*(range(supply + 1) for _, supply in needs)):
        pairs = zip(needs, held, strict=True)
        yield tuple(sorted((size - n, supply - n) for (size, supply), n in pairs if n < size))
