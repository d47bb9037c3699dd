import random
import re
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from games.rules.cards import DECK
from games.rules.poker import all_bids, exists, parse_bid
from games.rules.poker.showdown import lay_out

RANKS = "23456789TJQKA"


def wanted_by(code):
    """Reads a code afresh, so that the search below shares nothing with the rules."""
    if found := re.fullmatch(r"flush(\d+):(.)", code):
        return Counter({found[2]: int(found[1])})
    if found := re.fullmatch(r"(?:straight|sflush)(\d+):(.)(.?)", code):
        end = RANKS.index(found[2]) + len(RANKS) + 1
        return Counter(rank + found[3] for rank in (RANKS * 2)[end - int(found[1]) : end])
    return Counter({rank: int(size) for size, rank in re.findall(r"(\d)x(.)", code)})


def found_by_trying_every_wild(code, cards, wild_twos):
    wanted = wanted_by(code)
    plain = [card for card in cards if not (wild_twos and card[0] == "2")]
    held = Counter(key for card in plain for key in (card, *card))
    # A wild can be any card, but only a card that the bid mentions could help it.
    useful = {next(card for card in DECK if key in (card, *card)) for key in wanted}
    return any(
        held + Counter(key for card in stand_ins for key in (card, *card)) >= wanted
        for stand_ins in combinations_with_replacement(useful, len(cards) - len(plain))
    )


@pytest.mark.parametrize("wild", [True, False])
def test_exists_agrees_with_a_search_over_the_wilds(wild):
    rng = random.Random(1)
    by_family = {}
    for bid in all_bids(52, wild):
        by_family.setdefault((bid.family, bid.is_straight_flush), []).append(bid)
    seen = set()
    for _ in range(150):
        cards = rng.sample(DECK, rng.randint(2, 40))
        for family, bids in by_family.items():
            bid = rng.choice(bids)
            truth = found_by_trying_every_wild(str(bid), cards, wild)
            assert exists(bid, cards, wild) == truth, (bid, cards)
            seen.add((family, truth))
    assert len(seen) == 2 * len(by_family)


@pytest.mark.parametrize(
    ("code", "cards", "wild", "truth"),
    [
        ("3xK+2x7", "KS KD 2C 7H 7S", True, True),
        ("3xK+2x7", "KS KD 2C 7H 7S", False, False),
        ("1xK", "KS AS AH", True, True),
        ("1xK", "2S 9H", True, True),
        ("1xK", "AS AH", True, False),
        ("8xQ", "QS QH QD QC 2S 2H 2D 2C", True, True),
        ("straight7:5", "QS KH AD 2C 3S 4H 5D", True, True),
        ("straight7:5", "QS KH AD 2C 3S 4H 5D", False, True),
        ("straight5:5", "AS 2C 3S 4H 9D", True, False),
        ("straight5:A", "TS JS QS KS AH", True, True),
        ("flush5:H", "2H 3H 4H 5H 9S", True, False),
        ("sflush5:9H", "5H 6H 2S 8H 9H", True, True),
        ("sflush5:9H", "5H 6H 7S 8H 9H", True, False),
    ],
)
def test_examples(code, cards, wild, truth):
    assert exists(parse_bid(code), cards.split(), wild_twos=wild) is truth


def test_the_lay_out_says_what_each_wild_stood_for_and_what_was_missing():
    showdown = lay_out(parse_bid("3xK+2x7"), ["2C", "KS", "7H", "KD", "9S"], True)
    assert [(slot.rank, slot.card, slot.is_wild) for slot in showdown.slots] == [
        ("K", "KD", False),
        ("K", "KS", False),
        ("K", "2C", True),
        ("7", "7H", False),
        ("7", None, False),
    ]
    assert (showdown.missing, showdown.used) == (1, {"KS", "KD", "2C", "7H"})


@pytest.mark.parametrize(("cards", "cause"), [(["10S"], "not a card"), (["KS", "KS"], "twice")])
def test_bad_cards_are_refused(cards, cause):
    with pytest.raises(ValueError, match=cause):
        exists(parse_bid("1xK"), cards)
