import random
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from games.rules.cards import DECK
from games.rules.poker import all_bids, beats, exists, odds_order, parse_bid, probability


@pytest.mark.parametrize(
    ("code", "figures"),
    [
        ("2xK", [0.3571, 0.6005, 0.8966]),
        ("straight5:9", [0.0930, 0.4031, 0.9000]),
        ("straight5:5", [0.0329, 0.1925, 0.6821]),
        ("flush5:H", [0.0487, 0.2772, 0.8464]),
        ("3xK+2x7", [0.0097, 0.0794, 0.4791]),
        ("4xK", [0.0136, 0.0715, 0.3627]),
        ("sflush5:9H", [0.0022, 0.0223, 0.2154]),
    ],
)
def test_chances_among_8_12_and_20_cards(code, figures):
    chances = [probability(parse_bid(code), known=[], cards_in_play=n) for n in (8, 12, 20)]
    assert [round(float(chance), 4) for chance in chances] == figures


def test_the_classic_order_can_rank_the_likelier_hand_higher():
    straight, house = parse_bid("straight7:9"), parse_bid("3xK+2x7")
    assert [round(100 * probability(b, cards_in_play=20)) for b in (straight, house)] == [84, 48]
    assert beats(straight, house)
    assert odds_order(20).index(straight) < odds_order(20).index(house)


@pytest.mark.slow
@pytest.mark.parametrize("wild", [True, False])
def test_probability_agrees_with_enumeration(wild):
    rng = random.Random(2)
    uncertain = set()
    for _ in range(250):
        known = rng.sample(DECK, rng.randint(0, 20))
        draws = rng.randint(0, 2)
        cards_in_play = len(known) + draws
        bid = rng.choice(all_bids(max(cards_in_play // 2, 2), wild)[: rng.choice([60, 250, 4000])])
        deals = list(combinations([card for card in DECK if card not in known], draws))
        truth = Fraction(sum(exists(bid, [*known, *deal], wild) for deal in deals), len(deals))
        assert probability(bid, known, cards_in_play=cards_in_play, wild_twos=wild) == truth
        if 0 < truth < 1:
            uncertain.add(bid.family)
    assert len(uncertain) >= 6


def test_a_chance_is_an_exact_fraction():
    assert probability(parse_bid("1xA"), cards_in_play=1) == Fraction(8, 52)
    assert probability(parse_bid("2xK"), known=["KS", "2C"], cards_in_play=8) == Fraction(1)
    assert probability(parse_bid("3xK"), cards_in_play=2) == 0


@pytest.mark.parametrize(
    ("cards", "wild"), [(2, True), (8, True), (8, False), (20, True), (52, True)]
)
def test_the_odds_order_is_likeliest_first_and_then_as_listed(cards, wild):
    order, listing = odds_order(cards_in_play=cards, wild_twos=wild), all_bids(cards, wild)
    position = {bid: index for index, bid in enumerate(listing)}
    keys = [(-probability(b, cards_in_play=cards, wild_twos=wild), position[b]) for b in order]
    assert len(order) == len(listing)
    assert all(earlier < later for earlier, later in pairwise(keys))


def test_a_caller_cannot_spoil_the_cached_orders():
    odds_order(4).clear()
    all_bids(4).clear()
    assert len(odds_order(4)) == len(all_bids(4)) == 114


@pytest.mark.parametrize(
    ("known", "cards", "cause"), [([], 53, "0 to 52"), (["KS", "KD"], 1, "only 1 are in play")]
)
def test_impossible_tables_are_refused(known, cards, cause):
    with pytest.raises(ValueError, match=cause):
        probability(parse_bid("1xK"), known, cards_in_play=cards)
