import pytest

from games.rules.catalogue import set_up
from games.rules.errors import IllegalMove
from games.web.table.picker import by_taps, by_words
from tests.support.rigged import dealt, played, shuffled

POKER = set_up("poker", {}, 2)


def facing(*moves):
    state = dealt(POKER, "3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")
    state = played(POKER, state, *moves).state if moves else state
    return POKER.view(state, state.turn)


def labels(picker):
    return [option.label for option in picker.options]


def taps_to_each_move(game, view, pick="", taps=0):
    picker = by_taps(game, view, pick)
    if picker.ready:
        yield picker.ready, taps + 1  # One more sends it.
    assert len(picker.options) <= 21
    for option in picker.options:
        yield from taps_to_each_move(game, view, option.pick, taps + 1)


@pytest.mark.parametrize(
    ("variant", "bids"),
    [
        (("poker", {"start_cards": 4}, 4), []),
        (("poker", {"start_cards": 4}, 2), ["flush5:H"]),
        (("poker", {"start_cards": 3, "order": "odds", "wild_twos": False}, 2), ["3xK"]),
        (("poker", {}, 2), ["4xK"]),
        (("duel", {}, 2), ["2x8"]),
    ],
)
def test_the_picker_offers_exactly_the_legal_raises_in_at_most_five_taps(variant, bids):
    game = set_up(*variant)
    state = shuffled(game, game.start(0))
    state = played(game, state, *bids).state if bids else state
    view = game.view(state, state.turn)
    reached = list(taps_to_each_move(game, view))
    assert sorted(code for code, _ in reached) == sorted(set(game.legal_moves(view)) - {"call"})
    assert max(taps for _, taps in reached) <= 5


def test_the_cheapest_raises_and_the_call_are_one_tap_from_the_read_back():
    view = facing("2xQ")
    picker = by_taps(POKER, view, "")
    assert [by_taps(POKER, view, o.pick).ready for o in picker.quick_raises] == [
        "2xK",
        "2xA",
        "2x4+2x3",
    ]
    assert (picker.may_call, by_taps(POKER, view, "call").ready) == (True, "call")
    assert not by_taps(POKER, facing(), "").may_call


def test_the_lowest_raise_has_a_name_of_its_own():
    assert by_taps(POKER, facing("2xQ"), "lowest").ready == "2xK"


def test_a_foregone_question_is_skipped_and_back_steps_over_it():
    picker = by_taps(POKER, facing("2xK"), "pair")
    assert (picker.ready, picker.back) == ("2xA", "")
    assert by_taps(POKER, facing("2xK"), picker.pick).back == ""


def test_a_pick_that_is_no_longer_legal_keeps_the_part_that_is():
    picker = by_taps(POKER, facing("flush5:H"), "straight.5.9")
    assert (picker.pick, labels(picker)) == ("straight", [f"{n} cards" for n in (7, 8, 9, 10)])
    assert by_taps(POKER, facing(), "call").pick == ""


def test_typed_words_are_read_back_or_asked_about():
    assert by_words(POKER, facing(), "KK").ready == "2xK"
    assert by_words(POKER, facing("1x3"), "Bullshit!").ready == "call"
    assert by_words(POKER, facing(), "A full house").pick == "full-house"
    assert labels(by_words(POKER, facing("flush5:H"), "straight"))[0] == "7 cards"
    asking = by_words(POKER, facing(), "3 3")
    assert (asking.question, labels(asking)) == (
        "Which did you mean?",
        ["two threes", "three threes"],
    )
    assert by_words(POKER, facing("2xK"), "3 3").ready == "3x3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("straight to 9", "needs seven cards"),
        ("5 card straight flush", "could be 52 bids"),
        ("?", "whole hand"),
    ],
)
def test_typed_words_that_are_no_legal_move_are_told_why(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        by_words(POKER, facing("flush5:H"), text)
