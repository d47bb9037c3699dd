from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import poker
from games.rules.poker import all_bids, beats, parse_bid


def test_the_public_names():
    assert poker.__all__ == [
        "all_bids",
        "beats",
        "exists",
        "odds_order",
        "parse_bid",
        "probability",
    ]


@pytest.mark.parametrize(
    ("cards", "wild", "count"),
    [(52, True, 3243), (52, False, 1315), (4, True, 114), (8, True, 1362)],
)
def test_how_many_bids_fit(cards, wild, count):
    assert len(all_bids(cards_in_play=cards, wild_twos=wild)) == count


@pytest.mark.parametrize("wild", [True, False])
def test_every_code_parses_back_to_its_bid(wild):
    bids = all_bids(52, wild)
    assert [parse_bid(str(bid)) for bid in bids] == bids
    assert len({str(bid) for bid in bids}) == len({bid.listing_key for bid in bids}) == len(bids)


def test_which_bids_a_deck_can_make():
    wild, tame = ({str(bid) for bid in all_bids(52, setting)} for setting in (True, False))
    assert {"8xQ", "flush16:H", "8xK+4x7", "6xK+6x7", "straight5:2", "sflush13:AS"} <= wild
    assert not {"1x2", "2x2", "3xK+2x2", "straight13:K", "7xK+6x7"} & wild
    assert {"1x2", "3x2+2xA", "flush13:C", "4xK+4x7"} <= tame
    assert not {"5xQ", "flush14:H"} & tame


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "is not a bid"),
        ("two kings", "is not a bid"),
        ("2xZ", "ranks 23456789TJQKA"),
        ("2xk", "as 2xK"),
        ("2x7+3xK", "as 3xK\\+2x7"),
        ("2x7+2xK", "as 2xK\\+2x7"),
        ("3xK+2xK", "one rank twice"),
        ("3xK+1x7", "at least two"),
        ("9xK", "1 to 8"),
        ("0xK", "1 to 8"),
        ("straight4:9", "5 to 13"),
        ("straight13:K", "as straight13:A"),
        ("flush17:H", "5 to 16"),
        ("8xK+5x7", "No deck can make"),
    ],
)
def test_a_bad_code_is_refused_with_its_cause(code, cause):
    with pytest.raises(ValueError, match=cause):
        parse_bid(code)


@given(st.text() | st.from_regex(r"(\d+x.(\+\d+x.)?|(s?flush|straight)\d+:..?)", fullmatch=True))
def test_any_text_is_a_bid_with_that_code_or_a_value_error(text):
    try:
        code = str(parse_bid(text))
    except ValueError:
        return
    assert code == text


@pytest.mark.parametrize(
    "ladder",
    [
        "1xA 2xK 2xA 2x4+2x3 2xA+2xK 3x3 3xA straight5:2 straight5:A flush5:C flush6:C 3x4+3x3",
        "flush6:S 4x3+2x4",
        "flush5:S straight7:2 flush7:C straight9:2",
        "flush5:C flush5:D flush5:H flush5:S 3x3+2x4 3x3+2xA 3x4+2x3",
        "2xK+2x7 2xK+2x8 2xA+2x3",
        "3xA+3xK 4x3+2x4",
        "straight9:A 6x3",
        "3xA+2xK 4x3 4xA sflush5:2C sflush5:2D sflush5:3C sflush5:AS 5x3",
        "4xK straight9:2",
        "4xK flush9:C",
    ],
)
def test_each_bid_beats_those_before_it(ladder):
    bids = [parse_bid(code) for code in ladder.split()]
    for index, low in enumerate(bids):
        assert not beats(low, low)
        for high in bids[index + 1 :]:
            assert beats(high, low), (high, low)
            assert not beats(low, high), (low, high)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("straight6:A", "flush5:C"),
        ("flush6:S", "3x3+2x4"),
        ("5xA", "straight9:2"),
        ("flush8:S", "4xK"),
    ],
)
def test_some_pairs_beat_each_other_neither_way(one, other):
    assert not beats(parse_bid(one), parse_bid(other))
    assert not beats(parse_bid(other), parse_bid(one))


@pytest.mark.parametrize("wild", [True, False])
def test_the_order_is_transitive_and_has_no_cycle(wild):
    every = all_bids(52, wild)
    assert every == sorted(every, key=lambda bid: bid.listing_key)
    # Beyond their places in the listing, the order sees only the bids' family and weight.
    kinds = defaultdict(list)
    for bid in every:
        kinds[bid.family, bid.weight].append(bid)
    ends = {bid for kind in kinds.values() for bid in (kind[0], kind[len(kind) // 2], kind[-1])}
    bids = [bid for bid in every if bid in ends]
    raises = [[index for index, new in enumerate(bids) if beats(new, old)] for old in bids]
    masks = [sum(1 << index for index in higher) for higher in raises]
    for old, higher in enumerate(raises):
        assert all(new > old for new in higher)
        assert all(masks[new] | masks[old] == masks[old] for new in higher)
