"""Whether a bid is on the table, and which cards make it."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.cards import DECK, Card, from_one_deck
from games.rules.poker.bids import Bid, naturals, wilds
from games.rules.slots import Slot


@dataclass(frozen=True)
class Showdown:
    slots: tuple[Slot, ...]

    @property
    def used(self) -> set[Card]:
        return {slot.card for slot in self.slots if slot.card}

    @property
    def missing(self) -> int:
        return sum(slot.card is None for slot in self.slots)

    @property
    def exists(self) -> bool:
        return not self.missing


def lay_out(bid: Bid, cards: Iterable[Card], wild_twos: bool) -> Showdown:
    """Fills the bid with natural cards, and with wilds where those run out."""
    in_play = sorted(from_one_deck(cards), key=DECK.index)
    spare_wilds = (card for card in in_play if card in wilds(wild_twos))
    slots = []
    for need in bid.needs:
        found = [card for card in in_play if card in naturals(need, wild_twos)][: need.size]
        slots += [Slot(need.rank, need.suit, card) for card in found]
        for _ in range(need.size - len(found)):
            wild = next(spare_wilds, None)
            slots.append(Slot(need.rank, need.suit, wild, is_wild=wild is not None))
    return Showdown(tuple(slots))


def exists(bid: Bid, cards: Iterable[Card], wild_twos: bool = True) -> bool:
    return lay_out(bid, cards, wild_twos).exists
