import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.duel.bets import BETS
from games.rules.duel.game import Duel
from games.rules.errors import IllegalMove
from games.rules.poker import all_bids
from games.rules.poker.game import Poker
from games.rules.typed_bids import is_call

POKER, DUEL = Poker({}, 2), Duel({}, 2)

SPELLINGS = {
    "1xA": "ace high|A|a high|an ace|one ace|high card ace",
    "2xK": "two kings|KK|kk|K K|2 kings|pair of kings|a pair of Ks|2xk|2 x K|2k|I bid two kings!",
    "2x7": "7S 7D|7♠ 7♦|7h7c",
    "2xT": "10 10|1010|TT|two 10s|two 10’s|2x10|2×10",
    "2x3": "33|two threes|2 3s",
    "2xA+2xK": "AAKK|aa kk|two pair, kings and aces|2 pair a k|a pair of Ks and a pair of aces",
    "3x3": "333|3 3s|three threes|trip 3s|three of a kind, threes",
    "3xK+2x7": "three kings and two sevens|KKK77|kings full of sevens|full house K 7|3k 2 7s",
    "3xK+3x7": "777 kkk",
    "4xQ": "quad queens|QQQQ|four of a kind queens|qx4|there are four queens|I have 4 Qs",
    "straight5:9": "56789|9 8 7 6 5|straight 5-9|5 to 9|9 high straight|straight from 5",
    "straight5:5": "A 2 3 4 5|straight to five|straight A to 5",
    "straight5:A": "TJQKA|10 to A|ace high straight|a straight to the ace",
    "straight7:5": "7 card straight to 5|7-card straight to the five|Q-K-A-2-3-4-5|Straight7:5",
    "straight8:5": "straight of 8 ending in 5",
    "flush5:H": "flush hearts|a heart flush|flush ♥|flush in H",
    "flush6:S": "6 card flush in spades|six spades",
    "sflush5:9S": "straight flush to 9 of spades|straight flush to 9s|5 6 7 8 9 spades",
    "sflush5:AH": "royal flush in hearts|10 J Q K A hearts|straight flush to ah",
}


@pytest.mark.parametrize(
    ("code", "text"), [(code, text) for code in SPELLINGS for text in SPELLINGS[code].split("|")]
)
def test_bids_as_people_write_them(code, text):
    assert POKER.readings(text) == [code]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("fives up", "2x5+2x3 2x5+2x4"),
        ("3 3", "2x3 3x3"),
        ("kings", "2xK 3xK 4xK"),
        ("kings over sevens", "2xK+2x7 3xK+2x7"),
        ("flush", "flush5:C flush5:D flush5:H flush5:S"),
        ("straight 9 to 5", "straight10:5 straight5:9"),
    ],
)
def test_an_ambiguous_text_has_every_reading(text, codes):
    assert POKER.readings(text) == codes.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("two wizards", "“wizards” is not a word for a bid"),
        ("full house", "not name a whole hand"),
        ("two twos", "Twos are wild"),
        ("pass", "no passing"),
        ("nine kings", "1 to 8"),
        ("4 card straight to 9", "5 to 13"),
        ("6 card straight 5 to 9", "does not have 6 cards"),
        ("3S KD", "A suit goes only with a flush"),
        ("2H 7D", "Only a flush has a suit"),
        ("7 of spades", "names no rank"),
        ("ace high flush", "names no rank"),
        ("flush hearts spades", "just one"),
        ("K" * 101, "at most 100 characters"),
    ],
)
def test_a_text_that_is_no_bid_is_told_why(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        POKER.readings(text)


@pytest.mark.parametrize("wild", [True, False])
def test_every_bid_can_be_typed_as_it_is_read_out_and_as_its_code(wild):
    game = Poker({"wild_twos": wild}, 2)
    for code in map(str, all_bids(52, wild)):
        assert game.readings(game.words(code)) == game.readings(code) == [code]


def test_bids_in_words():
    assert [
        POKER.words(c) for c in ("1xK", "3xK+2x7", "straight8:6", "flush6:H", "sflush5:9H")
    ] == [
        "king high",
        "three kings and two sevens",
        "an eight-card straight, queen to six",
        "a six-card flush in hearts",
        "a five-card straight flush in hearts, five to nine",
    ]


def test_duel_bets_as_people_write_them():
    for code in BETS:
        assert code in DUEL.readings(DUEL.words(code))
        assert code in DUEL.readings(code)
    for text in ("two eights", "88", "2 on 8", "2 tokens on the eight", "2x8"):
        assert DUEL.readings(text) == ["2x8"]
    assert DUEL.readings("eights") == ["1x8", "2x8", "3x8"]
    with pytest.raises(IllegalMove, match="1 to 3 tokens"):
        DUEL.readings("four eights")


def test_calls():
    assert all(map(is_call, ["Bullshit!", "liar", "DRAW!", " call ", "I call bullshit"]))
    assert not is_call("two kings")


_WORDS = (
    "a 2 10 13 0 k kk 7s two pair full house straight flush royal to from card high hearts x kind"
)


@given(st.text(max_size=40) | st.lists(st.sampled_from(_WORDS.split()), max_size=7).map(" ".join))
@pytest.mark.parametrize("game", [POKER, DUEL], ids=["poker", "duel"])
def test_any_text_gives_real_bids_or_a_refusal(game, text):
    try:
        codes = game.readings(text)
    except IllegalMove:
        return
    assert codes
    assert all(game.words(code) for code in codes)
