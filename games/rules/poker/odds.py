"""The exact chance that a bid exists."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from games.rules.cards import DECK, Card, from_one_deck
from games.rules.poker.bids import TWOS, Bid, check_cards_in_play, naturals, wilds

# Each is (cards lacking, unseen cards that would do). Ranks and suits do not matter here, so
# thousands of bids share a few dozen results.
Wants = tuple[tuple[int, int], ...]


def probability(
    bid: Bid, known: Iterable[Card] = (), *, cards_in_play: int, wild_twos: bool = True
) -> Fraction:
    """The chance of the bid among `cards_in_play` cards, of which `known` are some."""
    seen = frozenset(from_one_deck(known))
    check_cards_in_play(cards_in_play)
    if len(seen) > cards_in_play:
        # Not translated: only a programmer can meet it.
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
def _chance(wants: Wants, wilds_seen: int, wilds_unseen: int, unseen: int, draws: int) -> Fraction:
    ways = winning_draws(wants, wilds_seen, wilds_unseen)
    others = unseen - (len(ways) - 1)
    good = sum(count * comb(others, draws - drawn) for drawn, count in enumerate(ways[: draws + 1]))
    return Fraction(good, comb(unseen, draws))


@cache
def winning_draws(wants: Wants, wilds_seen: int, wilds_unseen: int) -> tuple[int, ...]:
    """The ways to make a bid by drawing none, one, and so on up to all of the cards that help."""
    ways = [0] * (wilds_unseen + sum(supply for _, supply in wants) + 1)
    for (drawn, short), count in _shortfalls(wants).items():
        for wild in range(max(0, short - wilds_seen), wilds_unseen + 1):
            ways[drawn + wild] += count * comb(wilds_unseen, wild)
    return tuple(ways)


@cache
def _shortfalls(wants: Wants) -> Counter[tuple[int, int]]:
    """The ways to draw natural cards, by (cards drawn, cards left for wilds to fill)."""
    if not wants:
        return Counter({(0, 0): 1})
    lacking, supply = wants[-1]
    ways: Counter[tuple[int, int]] = Counter()
    for (drawn, short), count in _shortfalls(wants[:-1]).items():
        for taken in range(supply + 1):
            if (still_short := short + max(0, lacking - taken)) <= len(TWOS):
                ways[drawn + taken, still_short] += count * comb(supply, taken)
    return ways
