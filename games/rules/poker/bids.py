"""Which bids there are, their codes, and the order in which they are listed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from itertools import permutations, product
from typing import NamedTuple

from games.rules.cards import DECK, RANKS, SUITS, Card
from games.rules.errors import IllegalMove
from games.rules.language import gettext as _
from games.rules.phrasing import quoted

WILD_RANK = "2"
TWOS = frozenset(WILD_RANK + suit for suit in SUITS)
SHORTEST_RUN = 5
LONGEST_STRAIGHT = len(RANKS)
LONGEST_FLUSH = 16
LARGEST_GROUP = 8


class Family(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    TOP_HAND = 7


class Need(NamedTuple):
    """So many cards of a rank, of a suit, or of both. No card meets two needs of one bid."""

    size: int
    rank: str | None = None
    suit: str | None = None

    def is_met_by(self, card: Card) -> bool:
        return self.rank in (None, card[0]) and self.suit in (None, card[1])


@dataclass(frozen=True, repr=False)
class Bid:
    family: Family
    needs: tuple[Need, ...]

    def __str__(self) -> str:
        return self._code

    @cached_property
    def _code(self) -> str:
        last = self.needs[-1]
        if self.is_straight_flush:
            return f"sflush{self.size}:{last.rank}{last.suit}"
        if self.family is Family.STRAIGHT:
            return f"straight{self.size}:{last.rank}"
        if self.family is Family.FLUSH:
            return f"flush{self.size}:{last.suit}"
        return "+".join(f"{need.size}x{need.rank}" for need in self.needs)

    def __repr__(self) -> str:
        return f"<Bid {self}>"

    @cached_property
    def size(self) -> int:
        return sum(need.size for need in self.needs)

    @property
    def is_straight_flush(self) -> bool:
        return self.family is Family.TOP_HAND and len(self.needs) > 1

    @property
    def is_groups(self) -> bool:
        return self.family not in (Family.STRAIGHT, Family.FLUSH) and not self.is_straight_flush

    @property
    def names_twos(self) -> bool:
        return self.is_groups and any(need.rank == WILD_RANK for need in self.needs)

    @cached_property
    def weight(self) -> int:
        if self.family is Family.TOP_HAND:
            return self.size + (2 if self.is_straight_flush else 3)
        return self.size if self.family >= Family.STRAIGHT else 0

    @cached_property
    def listing_key(self) -> tuple[int, ...]:
        named = self.needs if self.is_groups else self.needs[-1:]
        ranks = [RANKS.index(need.rank) for need in named if need.rank]
        suits = [SUITS.index(need.suit) for need in named if need.suit]
        return (self.weight, self.family, self.is_straight_flush, named[0].size, *ranks, *suits)


def of_groups(*groups: tuple[int, str]) -> Bid:
    """A bid of one or two ranks, each given as (size, rank), in either order."""
    ordered = sorted(groups, key=lambda group: (group[0], RANKS.index(group[1])), reverse=True)
    needs = tuple(Need(size, rank) for size, rank in ordered)
    if needs[-1].size < 1 or needs[0].size > LARGEST_GROUP:
        raise IllegalMove(_("You can bid 1 to %(most)d of a kind.") % {"most": LARGEST_GROUP})
    if len(needs) == 1:
        families = {1: Family.HIGH_CARD, 2: Family.PAIR, 3: Family.THREE_OF_A_KIND}
        return Bid(families.get(needs[0].size, Family.TOP_HAND), needs)
    if needs[0].rank == needs[1].rank:
        raise IllegalMove(_("That names one rank twice. Say how many of it there are in all."))
    if needs[1].size < 2:
        raise IllegalMove(_("To bid two ranks, name at least two cards of each."))
    return Bid(Family.TWO_PAIR if needs[0].size == 2 else Family.FULL_HOUSE, needs)


def straight(size: int, last: str, suit: str | None = None) -> Bid:
    """A straight that ends on this rank, or with a suit a straight flush."""
    if not SHORTEST_RUN <= size <= LONGEST_STRAIGHT:
        raise IllegalMove(
            _("A straight has %(fewest)d to %(most)d cards.")
            % {"fewest": SHORTEST_RUN, "most": LONGEST_STRAIGHT}
        )
    end = RANKS.index("A" if size == LONGEST_STRAIGHT else last)
    # Negative indexes wrap the run round the ace.
    needs = tuple(Need(1, RANKS[index], suit) for index in range(end - size + 1, end + 1))
    return Bid(Family.TOP_HAND if suit else Family.STRAIGHT, needs)


def flush(size: int, suit: str) -> Bid:
    if not SHORTEST_RUN <= size <= LONGEST_FLUSH:
        raise IllegalMove(
            _("A flush has %(fewest)d to %(most)d cards.")
            % {"fewest": SHORTEST_RUN, "most": LONGEST_FLUSH}
        )
    return Bid(Family.FLUSH, (Need(size, suit=suit),))


def wilds(wild_twos: bool) -> frozenset[Card]:
    return TWOS if wild_twos else frozenset()


@cache
def naturals(need: Need, wild_twos: bool) -> frozenset[Card]:
    """The cards that meet a need as themselves."""
    return frozenset(filter(need.is_met_by, DECK)) - wilds(wild_twos)


def deck_can_make(bid: Bid, wild_twos: bool) -> bool:
    short = sum(max(0, need.size - len(naturals(need, wild_twos))) for need in bid.needs)
    return short <= len(wilds(wild_twos)) and not (wild_twos and bid.names_twos)


def _well_formed() -> Iterator[Bid]:
    sizes = range(1, LARGEST_GROUP + 1)
    yield from (of_groups(group) for group in product(sizes, RANKS))
    for (first, second), large, small in product(permutations(RANKS, 2), sizes[1:], sizes[1:]):
        if large >= small:
            yield of_groups((large, first), (small, second))
    for size, last, suit in product(
        range(SHORTEST_RUN, LONGEST_STRAIGHT + 1), RANKS, (None, *SUITS)
    ):
        yield straight(size, last, suit)
    for size, suit in product(range(SHORTEST_RUN, LONGEST_FLUSH + 1), SUITS):
        yield flush(size, suit)


@cache
def _listing(wild_twos: bool) -> dict[str, Bid]:
    possible = {bid for bid in _well_formed() if deck_can_make(bid, wild_twos)}
    return {str(bid): bid for bid in sorted(possible, key=lambda bid: bid.listing_key)}


@cache
def every_code() -> tuple[str, ...]:
    """Under either setting of `wild_twos`."""
    return tuple(_listing(True) | _listing(False))


def check_cards_in_play(cards_in_play: int) -> None:
    if not 0 <= cards_in_play <= len(DECK):
        # Not translated: only a programmer can meet it.
        raise ValueError(f"There can be 0 to {len(DECK)} cards in play, not {cards_in_play}.")


def all_bids(cards_in_play: int = len(DECK), wild_twos: bool = True) -> list[Bid]:
    """The bids that fit in this many cards, in listing order."""
    check_cards_in_play(cards_in_play)
    return list(_bids_that_fit(cards_in_play, wild_twos))


@cache
def _bids_that_fit(cards_in_play: int, wild_twos: bool) -> tuple[Bid, ...]:
    return tuple(bid for bid in _listing(wild_twos).values() if bid.size <= cards_in_play)


def parse_bid(code: str) -> Bid:
    """The bid with exactly this code, under either setting of `wild_twos`."""
    if bid := _listing(True).get(code) or _listing(False).get(code):
        return bid
    meant = _from_loose_code(code)
    if meant is None:
        raise IllegalMove(
            _(
                "%(typed)s is not a bid. Codes look like 1xA, 3xK+2x7, straight7:5, flush6:H "
                "or sflush5:9H, with ranks 23456789TJQKA and suits CDHS."
            )
            % {"typed": quoted(code)}
        )
    if str(meant) != code:
        raise IllegalMove(
            _("Write %(typed)s as %(code)s.") % {"typed": quoted(code), "code": meant}
        )
    raise IllegalMove(_("No deck can make %(code)s, with or without wild twos.") % {"code": code})


def _from_loose_code(text: str) -> Bid | None:
    """The bid that a code describes, whatever its case, spacing or order of groups."""
    code = "".join(text.upper().split())
    size, rank, suit = "([0-9]{1,2})", f"([{''.join(RANKS)}])", f"([{''.join(SUITS)}])"
    if re.fullmatch(rf"{size}X{rank}(\+{size}X{rank})?", code):
        return of_groups(*((int(n), of) for n, of in re.findall(f"{size}X{rank}", code)))
    if found := re.fullmatch(f"STRAIGHT{size}:{rank}", code):
        return straight(int(found[1]), found[2])
    if found := re.fullmatch(f"SFLUSH{size}:{rank}{suit}", code):
        return straight(int(found[1]), found[2], found[3])
    if found := re.fullmatch(f"FLUSH{size}:{suit}", code):
        return flush(int(found[1]), found[2])
    return None
