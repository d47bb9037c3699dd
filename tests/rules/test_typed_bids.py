import random
from collections import defaultdict
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import vocabulary
from games.rules.duel.game import Duel
from games.rules.errors import IllegalMove
from games.rules.poker.bids import deck_can_make, parse_bid
from games.rules.poker.game import Poker
from tests.support.phrases import phrases
from tests.support.rigged import dealt, played

POKER, DUEL = Poker({}, 2), Duel({}, 2)
GAMES = {"poker": POKER, "poker_without_wilds": Poker({"wild_twos": False}, 2), "duel": DUEL}


def outcome(game, text):
    try:
        meaning = game.read(text)
    except IllegalMove as refusal:
        return f"no {refusal}"
    if meaning.move:
        return f"= {meaning.move}"
    if meaning.asks:
        return f"ask {' '.join(meaning.moves)}"
    return f"pick {'.'.join(meaning.pick)}".strip()


def agrees(found, heading):
    if heading.startswith("no "):
        return found.startswith("no ") and heading.removeprefix("no ") in found
    return found == heading


@pytest.mark.parametrize("name", GAMES)
def test_phrases_mean_what_their_files_say(name):
    found = [(text, heading, outcome(GAMES[name], text)) for text, heading in phrases(name)]
    assert [each for each in found if not agrees(each[2], each[1])] == []


def facing(game, *moves):
    state = played(game, dealt(game, "3C 4C 5C 6C 7C 8C", "3D 4D 5D 6D 7D 8D"), *moves).state
    return game.view(state, state.turn)


def some_bids(game, rng):
    """Every bet of a Duel, and for poker a few bids of each shape."""
    by_shape = defaultdict(list)
    for code in game.every_bid():
        if game is DUEL or deck_can_make(parse_bid(code), game.wild_twos):
            by_shape[tuple(choice.key for choice in game.choices(code)[:2])].append(code)
    return [code for codes in by_shape.values() for code in rng.sample(codes, min(2, len(codes)))]


@pytest.mark.parametrize("name", GAMES)
def test_a_bid_is_read_from_its_words_and_its_code_whatever_filler_surrounds_them(name):
    game, rng = GAMES[name], random.Random(0)
    filler = [*vocabulary.CHATTER, *vocabulary.BIDDING, "um", "at least"]
    for code in some_bids(game, rng):
        for said in (code, game.words(code)):
            before = [*rng.sample(filler, rng.randrange(3)), rng.choice(["", "raise to"])]
            text = " ".join([*before, said, *rng.sample(filler, rng.randrange(3))])
            assert outcome(game, text) == f"= {code}", text


@pytest.mark.parametrize("name", GAMES)
def test_no_bid_is_read_out_of_a_denial_a_choice_or_a_call(name):
    game, rng = GAMES[name], random.Random(0)
    bids = [game.words(code) for code in some_bids(game, rng)]
    frames = ("not {}", "{} or {}", "{}? no, {}", "I call your {}", "{}, make it {}", "{}? {}")
    for frame in frames * 20:
        text = frame.format(*rng.sample(bids, 2))
        assert not outcome(game, text).startswith("="), text


@pytest.mark.parametrize(
    ("game", "standing", "text", "cause"),
    [
        (POKER, "3x4", "aces and eights", "Two aces and two eights does not beat three fours"),
        (POKER, "3x4", "two pairs", "Whichever way you mean that, it does not beat three fours"),
        (POKER, "flush5:H", "straight to 9", "A straight needs seven cards"),
        (POKER, "1x3", "13 card flush", "takes 13 cards, and only 12 are in play"),
        (DUEL, "1x9", "eights", "does not beat one nine"),
        (DUEL, "1x9", "pull the trigger", "until both of you have bet"),
    ],
)
def test_a_meaning_that_is_no_legal_move_is_told_why(game, standing, text, cause):
    with pytest.raises(IllegalMove, match=cause):
        game.legal_among(facing(game, standing), game.read(text))


def test_a_question_stays_a_question_when_only_one_answer_is_legal():
    meaning = POKER.read("9 to 5 straight")
    assert POKER.legal_among(facing(POKER, "straight5:K"), meaning) == ["straight10:5"]
    assert (meaning.move, meaning.asks) == (None, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kings", "could mean several things. Name one, like “two kings”, “three kings” or"),
        ("for kings", "Did you mean “four kings”"),
        ("liar", "is a call"),
        ("K" * 101, "at most 100 characters"),
    ],
)
def test_where_one_bid_is_wanted_nothing_else_will_do(text, cause):
    assert POKER.read_bid("raise to three 9s") == "3x9"
    with pytest.raises(IllegalMove, match=cause):
        POKER.read_bid(text)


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


WORDS = sorted({word for name in GAMES for text, _ in phrases(name) for word in text.split()})


@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
@pytest.mark.parametrize("game", [POKER, DUEL], ids=["poker", "duel"])
def test_any_text_gives_real_moves_or_a_refusal(game, text):
    with suppress(IllegalMove):
        assert set() < set(game.read(text).moves) <= {"call", *game.every_bid()}
