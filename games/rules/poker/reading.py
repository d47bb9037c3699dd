"""Finds every bid that typed words fit. It knows nothing of the table, so it cannot guess."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import TypeAlias

from games.rules.cards import RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS
from games.rules.errors import IllegalMove
from games.rules.language import gettext as _
from games.rules.poker.bids import (
    LARGEST_GROUP,
    LONGEST_FLUSH,
    LONGEST_STRAIGHT,
    SHORTEST_RUN,
    Bid,
    every_code,
    flush,
    of_groups,
    parse_bid,
    straight,
)
from games.rules.poker.phrases import FAMILY_KEYS, family_key
from games.rules.typed_bids import Group, Word, groups, trimmed
from games.rules.vocabulary import NUMBER, RANK

# Not translated: it is what is read. The keys that name a hand are those of the families.
JARGON = {
    "dead mans hand": "aces and eights",
    "str 8|strait|run": "straight",
    "steel wheel": "straight flush ace to five",
    "wheel|bicycle": "straight ace to five",
    "broadway": "straight ten to ace",
    "royal(?: straight)?(?: flush)?": "straight flush to ace",
    # The codes, such as straight7:5.
    "(straight|sflush) ([0-9]+) :": r"\2 card \1 to",
    "flush ([0-9]+) :": r"\1 card flush",
    **{
        f"({RANK}) of (?:{SUIT_NAMES[suit]}?|{symbol})": rf"\1{symbol}"
        for suit, symbol in SUIT_SYMBOLS.items()
    },
    f"({NUMBER}) in a row": r"\1 card straight",
    f"straight of ({NUMBER})(?= ending | $)": r"\1 card straight",
    f"straight of ({NUMBER}) to": r"straight \1",
    f"({NUMBER}) straight(?= (?:to|from|{RANK} high) )": r"\1 card straight",
    f"({NUMBER}) (?:cards?|long)": r"CARDS:\1",
    "straight flush|sflush|sf": "STRAIGHT-FLUSH",
    "straight": "STRAIGHT",
    "flush": "FLUSH",
    "full ?house|(?:full )?boat|fh": "FULL-HOUSE",
    "full(?: of)?": "OVER FULL-HOUSE",
    "(?:two|2) (?:trips|sets|triples)": "CARDS:6 FULL-HOUSE trips",
    "(?:two|2) pairs?": "TWO-PAIR",
    "down to": "DOWN",
    "(?:up )?(?:to|through|thru|until)|end(?:ing|s)(?: with| on)?": "TO",
    "(?:starting|beginning)(?: from| with| on)?|from": "FROM",
    "low": "LOW",
    "up(?: with)?": "OVER TWO-PAIR",
    "over": "OVER",
}

# Its size and its last card.
Run: TypeAlias = tuple[int, str]

_OF_TWO_RANKS = ("two-pair", "full-house")
_RUN_SIZES = range(SHORTEST_RUN, LONGEST_STRAIGHT + 1)


def readings(words: Sequence[Word]) -> list[Bid]:
    """In listing order. The hand's name, its size and its suit may stand anywhere in the words."""
    hands = {word.key for word in words if word.key in FAMILY_KEYS}
    sizes = {word.size for word in words if word.key == "cards"}
    if len(hands) > 1 or len(sizes) > 1:
        return []
    hand, size = next(iter(hands), None), next(iter(sizes), None)
    words = _with_spades_settled(words, hand)
    suit = _suit(words)
    rest = trimmed([word for word in words if word.key not in (hand, "cards", "suit")])
    is_named_run = hand in ("straight", "straight-flush")
    if is_named_run or (hand not in _OF_TWO_RANKS and _spells_a_run(rest)):
        suits = SUITS if hand in ("flush", "straight-flush") and not suit else [suit]
        bids = [straight(*run, each) for run in _runs(rest, size) for each in suits]
        if not (hand or suit):
            bids += _also_a_group(rest)
    elif suit or hand == "flush":
        lengths = _flush_sizes(rest, size, is_whole=bool(hand and suit))
        bids = [flush(length, each) for length in lengths for each in ([suit] if suit else SUITS)]
    else:
        bids = [bid for bid in _of_ranks(rest, hand, size) if hand in (None, family_key(bid))]
    fitting = {bid for bid in bids if size in (None, bid.size)}
    return sorted(fitting, key=lambda bid: bid.listing_key)


def _with_spades_settled(words: Sequence[Word], hand: str | None) -> list[Word]:
    """A "7s" is a plural, except among other cards or in a straight flush that lacks a suit."""
    cards = [word for word in words if word.rank and word.suit]
    lacks_suit = hand == "straight-flush" and not any(word.key == "suit" for word in words)
    if lacks_suit or len(cards) > 2 or any(card.is_card for card in cards):
        return [word._replace(is_plural=False) if word.suit else word for word in words]
    return [word._replace(suit=None) if word.is_plural else word for word in words]


def _suit(words: Sequence[Word]) -> str | None:
    """The suit of a flush. Cards of several suits, as in "KS KD", have none."""
    suits = {word.suit for word in words if word.suit}
    if len(suits) > 1 and any(word.key == "suit" for word in words):
        raise IllegalMove(_("Only a flush has a suit, and it has just one."))
    return suits.pop() if len(suits) == 1 else None


def _flush_sizes(words: Sequence[Word], size: int | None, is_whole: bool) -> Sequence[int]:
    """A "flush in hearts" has five cards, but "flush" or "hearts" alone leaves the size open."""
    match words:
        case [] if size or is_whole:
            return [size or SHORTEST_RUN]
        case []:
            return range(SHORTEST_RUN, LONGEST_FLUSH + 1)
        case [Word(key="" | "times", size=int(stated))]:
            return [stated]
    raise IllegalMove(
        # Translators: The example must be a bid just as you word it, or stay in English.
        _("Only a flush has a suit, and a flush names no rank. Try “6 card flush in hearts”.")
    )


def _listed(words: Sequence[Word]) -> list[str]:
    """The ranks, if the words are just a row of cards."""
    cards = [word for word in words if word.key != "and"]
    return [str(card.rank) for card in cards] if all(card.is_card for card in cards) else []


def _spells_a_run(words: Sequence[Word]) -> bool:
    match words:
        case [Word(size=int(size), rank=str(first)), Word(rank=str(last), is_plural=False)]:
            return size >= SHORTEST_RUN == _span(first, last)
        case [*_, Word(rank=str()), Word(key="to" | "dash" | "down"), Word(rank=str())]:
            return not any(word.is_plural for word in words)
    return _listed_run(words) is not None


def _also_a_group(words: Sequence[Word]) -> list[Bid]:
    """Besides a run, "5 9" may be five nines, and "2-K" two kings."""
    match words:
        case [Word(size=int(size)), Word(rank=str(rank))] if size <= LARGEST_GROUP:
            return [of_groups((size, rank))]
        case [Word(size=2 | 3 | 4 as size, rank=str(first)), Word("dash"), Word(rank=str(rank))]:
            return [] if _span(first, rank) == SHORTEST_RUN else [of_groups((size, rank))]
    return []


def _runs(words: Sequence[Word], size: int | None) -> list[Run]:
    if run := _listed_run(words):
        return [run]
    words = [word for word in words if word.key != "and"]
    length = size or SHORTEST_RUN
    ranks = [word.rank for word in words if word.rank]
    # A number may be the run's size, as in "seven straight".
    count = words[0].size if words and not (size or words[0].key) else None
    counts = [count] if count and count >= SHORTEST_RUN else []
    match [word.key or ("rank" if word.rank else "number") for word in words]:
        case []:
            return list(product([size] if size else _RUN_SIZES, RANKS))
        case ["rank" | "number"]:
            return [*product([length], ranks), *product(counts, RANKS)]
        case ["to", "rank"] | ["rank", "high"] | ["high", "rank"] | ["to", "rank", "high"]:
            return [(length, ranks[0])]
        case ["from", "rank"] | ["rank", "low"]:
            return [(length, RANKS[(RANKS.index(ranks[0]) + length - 1) % len(RANKS)])]
        case ["rank", "to" | "dash", "rank"] | ["from", "rank", "to", "rank"]:
            return _between(ranks[0], ranks[1], size)
        case ["rank", "down", "rank"] | ["from", "rank", "down", "rank"]:
            return [(_span(ranks[1], ranks[0]), ranks[0])]
        case ["rank", "rank"] if not words[1].is_plural:
            # Dictation writes "straight to nine" as "straight two nine".
            lengths = [length] if words[0].size == 2 else counts
            return [*_between(ranks[0], ranks[1], size), *product(lengths, ranks[1:])]
    return []


def _between(first: str, last: str, size: int | None) -> list[Run]:
    """Runs go round the ace, so "9 to 5" is one upward as well as one downward."""
    runs = [(_span(first, last), last)]
    is_ace_low = first == "A" and last in "567K" and not size
    if (RANKS.index(first) > RANKS.index(last) and not is_ace_low) or first + last == "5A":
        runs.append((_span(last, first), first))
    return [run for run in runs if size in (None, run[0])]


def _listed_run(words: Sequence[Word]) -> Run | None:
    """Three or more cards that follow one another, in whatever order they were said."""
    ranks = _listed(words)
    if len(ranks) < 3 or len(set(ranks)) < len(ranks):
        return None
    ends = (last for last in ranks if all(_span(rank, last) <= len(ranks) for rank in ranks))
    return next(((len(ranks), last) for last in ends), None)


def _span(first: str, last: str) -> int:
    return (RANKS.index(last) - RANKS.index(first)) % len(RANKS) + 1


def _of_ranks(words: Sequence[Word], hand: str | None, size: int | None) -> list[Bid]:
    """Cards of one rank or of two. Where no rank is named, the caller narrows them down."""
    # "Two pair, kings high" is "kings over" something.
    if words and words[-1].key == "high" and hand:
        words = [*words[:-1], Word("over")]
    match words:
        case [Word(key="times" | "high", size=int(count))] if not hand:
            return [of_groups((count, rank)) for rank in RANKS]
        case [] | [Word(key="over" | "times")]:
            return [parse_bid(code) for code in every_code()] if hand or size else []
    counted = Counter(_listed(words))
    if len(counted) == 2 and min(counted.values()) > 1:
        return [of_groups(*((count, rank) for rank, count in counted.items()))]
    if hand or (any(word.key == "over" for word in words) and len(words) == 3):
        words = _as_plurals(words)
    if words[-1].key == "over":
        return _with_any_second(groups(words[:-1], LARGEST_GROUP), hand, size, is_over=True)
    if whole := groups(words, LARGEST_GROUP):
        return _with_any_second(whole, hand, size, is_over=False) if hand else _of_one_rank(whole)
    return _of_two_ranks(words, hand, size)


def _as_plurals(words: Sequence[Word]) -> Sequence[Word]:
    """In "full house K 7" the K names a rank, though by itself it would be one king."""
    ranks = [word for word in words if word.key not in ("and", "over")]
    is_counted = len(words) == 2 and words[0].size and words[1].is_plural
    if len(ranks) > 2 or is_counted or not all(word.rank for word in ranks):
        return words
    return [Word(rank=word.rank, is_plural=True) if word.rank else word for word in words]


def _of_one_rank(whole: Sequence[Group]) -> list[Bid]:
    return [of_groups((count, group.rank)) for group in whole for count in _counts(group)]


def _counts(group: Group, most: int = LARGEST_GROUP) -> Sequence[int]:
    return [group.size] if group.size else range(2, most + 1)


def _with_any_second(
    whole: Sequence[Group], hand: str | None, size: int | None, is_over: bool
) -> list[Bid]:
    """As in "kings full", "kings up" or "two pair with sevens"."""
    bids = []
    for group, rank in product(whole, RANKS):
        other = Group(None, rank)
        if rank != group.rank:
            bids += _paired(group, other, hand, size, is_over)
            bids += [] if is_over else _paired(other, group, hand, size, is_over)
    leading = {group.rank for group in whole}
    return [bid for bid in bids if bid.needs[0].rank in leading or not is_over]


def _of_two_ranks(words: Sequence[Word], hand: str | None, size: int | None) -> list[Bid]:
    bids = []
    for cut in range(1, len(words)):
        link = words[cut].key
        rest = words[cut + 1 :] if link in ("and", "over") else words[cut:]
        for first, second in product(
            groups(words[:cut], LARGEST_GROUP), groups(rest, LARGEST_GROUP)
        ):
            bids += _paired(first, second, hand, size, is_over=link == "over")
    return bids


def _paired(
    first: Group, second: Group, hand: str | None, size: int | None, is_over: bool
) -> list[Bid]:
    """Where no size is said, a hand has the cards that it would have in ordinary poker."""
    is_house = hand == "full-house"
    if size or first.size or second.size:
        most = LARGEST_GROUP if size else 2 if first.size == 2 and not is_house else 3
        counts = list(product(_counts(first, most), _counts(second, most)))
    else:
        counts = [(3, 2)] if is_house else [(2, 2), (3, 2)] if is_over else [(2, 2)]
    return [
        of_groups((large, first.rank), (small, second.rank))
        for large, small in counts
        if large >= small or not is_over
    ]
