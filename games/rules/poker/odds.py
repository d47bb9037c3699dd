"""The exact chance that a bid exists."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb

from games.rules.cards import DECK, Card, from_one_deck
from games.rules.poker.bids import Bid, check_cards_in_play, naturals, wilds


def probability(
    bid: Bid, known: Iterable[Card] = (), *, cards_in_play: int, wild_twos: bool = True
) -> Fraction:
    """The chance of the bid among `cards_in_play` cards, of which `known` are some."""
    seen = frozenset(from_one_deck(known))
    check_cards_in_play(cards_in_play)
    if len(seen) > cards_in_play:
        raise ValueError(f"{len(seen)} cards are known, but only {cards_in_play} are in play.")
    wants = []
    for need in bid.needs:
        cards = naturals(need, wild_twos)
        if (lacking := need.size - len(cards & seen)) > 0:
            wants.append((lacking, len(cards - seen)))
    return _chance(
        wants=tuple(sorted(wants)),
        wilds_seen=len(wilds(wild_twos) & seen),
        wilds_unseen=len(wilds(wild_twos) - seen),
        unseen=len(DECK) - len(seen),
        draws=cards_in_play - len(seen),
    )


@lru_cache(maxsize=20_000)
def _chance(
    wants: tuple[tuple[int, int], ...], wilds_seen: int, wilds_unseen: int, unseen: int, draws: int
) -> Fraction:
    """Counts the draws that leave no more cards lacking than there are wilds.

    Each want is (cards lacking, unseen cards that would do). Ranks and suits do not matter
    here, so thousands of bids share a few dozen results.
    """
    ways = Counter({(0, 0): 1})  # by (cards drawn, cards still lacking)
    for lacking, supply in wants:
        before, ways = ways, Counter()
        for (drawn, short), count in before.items():
            for taken in range(min(supply, draws - drawn) + 1):
                still_short = short + max(0, lacking - taken)
                if still_short <= wilds_seen + wilds_unseen:
                    ways[drawn + taken, still_short] += count * comb(supply, taken)
    others = unseen - wilds_unseen - sum(supply for _, supply in wants)
    good = sum(
        count * comb(wilds_unseen, wild) * comb(others, draws - drawn - wild)
        for (drawn, short), count in ways.items()
        for wild in range(max(0, short - wilds_seen), min(wilds_unseen, draws - drawn) + 1)
    )
    return Fraction(good, comb(unseen, draws))
