"""Every poker bid's chance, and where it upsets the classic order."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby
from operator import attrgetter

from games.rules import poker
from games.rules.cards import Card
from games.rules.poker.bids import Bid, Need, naturals
from games.rules.poker.words import words
from games.web.tags.chances import in_figures

_by_chance = attrgetter("chance")


@dataclass(frozen=True)
class Odds:
    bid: Bid
    chance: Fraction
    # The least likely bid that this one beats, if that is less likely than this one.
    upsets: "Odds | None"

    @property
    def words(self) -> str:
        return words(self.bid)

    @property
    def figure(self) -> str:
        return in_figures(self.chance)

    @property
    def gap(self) -> float:
        return float(self.chance) - float(self.upsets.chance) if self.upsets else 0


def odds_by_shape(known: Collection[Card], cards_in_play: int, wild_twos: bool) -> list[list[Odds]]:
    """The bids that fit, in listing order. Bids of one shape differ only in ranks and suit.

    Whether a bid beats one of another shape turns on the shapes alone, and within a shape each
    beats all before it. So this compares a few dozen shapes, and not millions of pairs.
    """
    chance_of = _chances(frozenset(known), cards_in_play, wild_twos)
    shapes: list[list[Odds]] = []
    rarest_of_each: list[Odds] = []
    for _, group in groupby(poker.all_bids(cards_in_play, wild_twos), shape_of):
        bids, shape = list(group), []
        beaten = (odds for odds in rarest_of_each if poker.beats(bids[0], odds.bid))
        rarest = min(beaten, key=_by_chance, default=None)
        for bid in bids:
            chance = chance_of(bid)
            shape.append(Odds(bid, chance, rarest if rarest and rarest.chance < chance else None))
            if not shape[-1].upsets:
                rarest = shape[-1]
        shapes.append(shape)
        rarest_of_each.append(min(shape, key=_by_chance))
    return shapes


def widest_upsets(shapes: list[list[Odds]]) -> list[Odds]:
    """One for each family that has any, the widest first."""
    upsets = (odds for shape in shapes for odds in reversed(shape) if odds.upsets)
    widest: dict[tuple[int, bool], Odds] = {}
    for odds in sorted(upsets, key=attrgetter("gap"), reverse=True):
        widest.setdefault((odds.bid.family, odds.bid.is_straight_flush), odds)
    return list(widest.values())


def shape_of(bid: Bid) -> tuple[int, ...]:
    return bid.family, bid.weight, bid.size, bid.needs[0].size


def _chances(known: frozenset[Card], in_play: int, wild_twos: bool) -> Callable[[Bid], Fraction]:
    """Asks the rules once for all bids that the known cards help alike."""
    found: dict[tuple[tuple[int, int, int], ...], Fraction] = {}

    @cache
    def supply(need: Need) -> tuple[int, int, int]:
        cards = naturals(need, wild_twos)
        return need.size, len(cards), len(cards & known)

    def chance_of(bid: Bid) -> Fraction:
        key = tuple(sorted(map(supply, bid.needs)))
        if key not in found:
            found[key] = poker.probability(bid, known, cards_in_play=in_play, wild_twos=wild_twos)
        return found[key]

    return chance_of
