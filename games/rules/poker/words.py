"""Bids as they are said at the table, and as the picker offers them."""

from functools import cache

from games.rules.cards import (
    RANK_NAMES,
    RANK_PLURALS,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    rank_index,
)
from games.rules.english import NUMBERS, with_article
from games.rules.game import Choice
from games.rules.poker.bids import Bid, Family, Need, parse_bid

_FAMILY_NAMES = (
    *("high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house"),
    *("four or more", "straight flush"),
)


def _family_position(bid: Bid) -> int:
    return bid.family + bid.is_straight_flush


def family_name(bid: Bid) -> str:
    """The family, with the two sorts of top hand told apart."""
    return _FAMILY_NAMES[_family_position(bid)]


def shape(bid: Bid) -> str:
    """The bid without its ranks and suit: "a five-card flush", "six of a kind"."""
    if bid.is_groups and len(bid.needs) == 1 and bid.size > 2:
        return f"{NUMBERS[bid.size]} of a kind"
    if bid.family is Family.TWO_PAIR:
        return family_name(bid)
    sized = f"{NUMBERS[bid.size]}-card " if bid.weight else ""
    return with_article(sized + family_name(bid))


def words(bid: Bid) -> str:
    first, last = bid.needs[0], bid.needs[-1]
    if bid.family is Family.HIGH_CARD:
        return f"{RANK_NAMES[str(first.rank)]} high"
    if bid.is_groups:
        return " and ".join(
            f"{NUMBERS[need.size]} {RANK_PLURALS[str(need.rank)]}" for need in bid.needs
        )
    suit = f" in {SUIT_NAMES[last.suit]}" if last.suit else ""
    run = (
        f", {RANK_NAMES[first.rank]} to {RANK_NAMES[last.rank]}" if first.rank and last.rank else ""
    )
    return shape(bid) + suit + run


@cache
def choices(code: str) -> tuple[Choice, ...]:
    """Family, then size, then ranks and suit."""
    bid = parse_bid(code)
    name = family_name(bid)
    family = Choice("Choose a hand", name.replace(" ", "-"), name, _family_position(bid))
    if bid.is_groups:
        return (family, *_group_choices(bid))
    first, last = bid.needs[0], bid.needs[-1]
    path = [family, Choice("How many cards?", str(bid.size), f"{bid.size} cards", bid.size)]
    if first.rank and last.rank:
        run = f"{rank_index(first.rank)} to {rank_index(last.rank)}"
        path.append(Choice("Which run?", last.rank, run, RANKS.index(last.rank)))
    if suit := last.suit:
        label = f"{SUIT_SYMBOLS[suit]} {SUIT_NAMES[suit]}"
        path.append(Choice("Which suit?", suit, label, SUITS.index(suit)))
    return tuple(path)


def _group_choices(bid: Bid) -> list[Choice]:
    first = bid.needs[0]
    if len(bid.needs) == 1:
        question = f"{NUMBERS[first.size]} of which rank?" if first.size > 1 else "Which card?"
        size = [Choice("How many?", str(bid.size), shape(bid), bid.size)] if bid.weight else []
        return [*size, _rank_choice(question, first)]
    second = bid.needs[1]
    label = f"{first.size} + {second.size}"
    sizes = Choice(
        "How many of each?", f"{first.size}{second.size}", label, bid.size * 10 + first.size
    )
    higher = " (the higher)" if first.size == second.size else ""
    return [
        *([sizes] if bid.weight else []),
        _rank_choice(f"{NUMBERS[first.size]} of which rank{higher}?", first),
        _rank_choice(f"And {NUMBERS[second.size]} of which?", second),
    ]


def _rank_choice(question: str, need: Need) -> Choice:
    rank = str(need.rank)
    return Choice(question, rank, rank_index(rank), RANKS.index(rank))
