import pytest

from games.rules.errors import AlreadyOut, IllegalMove, InvalidRules
from games.rules.poker import odds_order
from games.rules.poker.game import Poker
from games.rules.state import Ending, Outcome, RoundResult
from tests.support.rigged import dealt, played, shuffled

THREE = Poker({}, 3)
FIVE_CARDS = ("3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D")


def cards(state):
    return [seat.cards for seat in state.seats]


def places(state):
    return [seat.place for seat in state.seats]


def after_everyone_bid(game=THREE):
    return played(game, dealt(game, "KS 4C", "9H 3D", "8S 8D"), "1x3", "1x4", "1x5").state


def test_a_true_bid_costs_the_caller_a_card():
    state, result = played(THREE, dealt(THREE, "KS 4C", "2H 3D", "8S 9D"), "2xK", "call")
    assert result == RoundResult(Ending.CALL, ended_by=1, loser=1)
    assert (cards(state), state.round.opener, state.round_number) == ([2, 3, 2], 2, 2)


def test_a_false_bid_costs_the_bidder_a_card():
    state, result = played(THREE, dealt(THREE, "KS 4C", "9H 3D", "8S 9D"), "2xK", "call")
    assert (result.loser, cards(state), state.round.opener) == (0, [3, 2, 2], 1)


def test_a_sixth_card_puts_a_player_out_and_turns_pass_them_by():
    state, result = played(THREE, dealt(THREE, "KS 4H", FIVE_CARDS[0], "8S 9D"), "1xK", "call")
    assert (result.went_out, cards(state), places(state)) == (1, [2, 0, 2], [None, 3, None])
    state = shuffled(THREE, state)
    assert state.round.deal.hands[1] == ()
    assert played(THREE, state, "1x3", "1x4").state.turn == 2


def test_the_last_one_standing_wins():
    game = Poker({}, 2)
    state = played(game, dealt(game, *FIVE_CARDS), "1xA", "call").state
    assert (state.outcome, places(state), state.turn) == (Outcome.CARDS, [2, 1], None)


def test_first_out_places_the_rest_by_fewest_cards_with_ties_shared():
    game = Poker({"ending": "first_out"}, 4)
    state = dealt(game, FIVE_CARDS[0], "8S 9D", "TS TD TH", "JS JD")
    assert places(played(game, state, "1xA", "call").state) == [4, 1, 3, 1]


def test_the_board_is_in_play():
    game = Poker({"board": 3}, 2)
    state = dealt(game, "3S 4C", "9H 3D", board="KS KH 2D")
    assert game.view(state, None).cards_in_play == 7
    assert played(game, state, "3xK", "call").result.loser == 1


def test_without_wilds_twos_are_the_lowest_rank():
    game = Poker({"wild_twos": False}, 2)
    state = dealt(game, "KS 2C", "9H 3D")
    assert game.legal_moves(game.view(state, 0))[:2] == ["1x2", "1x3"]
    assert played(game, state, "2xK", "call").result.loser == 0


def test_when_no_raise_is_left_the_call_is_the_only_move():
    game = Poker({}, 2)
    state = played(game, dealt(game, "KS 4C", "9H 3D"), "4xA").state
    assert game.legal_moves(game.view(state, 1)) == ["call"]


def test_at_true_odds_every_later_bid_is_a_raise():
    game = Poker({"order": "odds"}, 2)
    state = played(game, dealt(game, *FIVE_CARDS), "3xK").state
    order = [str(bid) for bid in odds_order(10)]
    assert game.legal_moves(game.view(state, 1)) == [*order[order.index("3xK") + 1 :], "call"]
    assert order.index("straight5:9") < order.index("3xK")


@pytest.mark.parametrize(
    ("rules", "moves", "sentence"),
    [
        ({}, "flush5:H straight6:9", "A straight needs seven cards to beat a five-card flush."),
        ({}, "4xK flush8:S", "A flush needs nine cards to beat four of a kind."),
        ({}, "straight9:9 5xA", "It takes six of a kind to beat a nine-card straight."),
        ({}, "2xK 2x7", "Two sevens does not beat two kings."),
        ({}, "2xK 2xK", "Two kings does not beat two kings."),
        ({}, "3x3 2xA", "Two aces does not beat three threes."),
        ({}, "call", "There is no bid to call yet. You open this round."),
        ({}, "2x2", "Twos are wild, so you cannot bid twos."),
        ({}, "flush11:H", "That bid takes 11 cards, and only 10 are in play."),
        ({"wild_twos": False}, "5xK", "Even the whole deck cannot make five kings without wilds."),
        (
            {"order": "odds"},
            "2xK 2x7",
            "Two sevens is just as likely as two kings, but ranks lower.",
        ),
        ({"order": "odds"}, "2xK 2xK", "Two kings is the bid already. Raise it or call."),
        (
            {"order": "odds"},
            "3x3 2xA",
            "With 10 cards in play, two aces is more likely than three threes. "
            "At true odds, a raise has to be less likely.",
        ),
    ],
)
def test_an_illegal_move_gets_a_sentence(rules, moves, sentence):
    game = Poker(rules, 2)
    with pytest.raises(IllegalMove) as refusal:
        played(game, dealt(game, *FIVE_CARDS), *moves.split())
    assert str(refusal.value) == sentence


@pytest.mark.parametrize(
    ("rules", "seats", "cause"),
    [
        ({}, 1, "2 to 8 seats"),
        ({}, 9, "2 to 8 seats"),
        ({"wild": True}, 2, "“wild” is not a house rule"),
        ({"health": 6}, 2, "not a house rule"),
        ({"wild_twos": 1}, 2, "wild_twos must be true or false"),
        ({"board": 2}, 2, "board must be 0, 3, 4 or 5"),
        ({"board": 3.0}, 2, "board must be"),
        ({"order": ["odds"]}, 2, "order must be"),
        ({"start_cards": 5}, 2, "start_cards must be"),
        ({"out_at": 9}, 2, "out_at must be"),
        ({"start_cards": 4, "out_at": 4}, 2, "cannot be out at 4"),
        ({"out_at": 8}, 8, "could need 56 cards"),
        ({"out_at": 8, "board": 4}, 7, "could need 53 cards"),
        ({"forfeits": "sip"}, 2, "a text for each of card and out"),
        ({"forfeits": {"card": "x" * 101}}, 2, "at most 100"),
        ({"forfeits": {"out": "a\0b"}}, 2, "cannot be shown"),
        ({"forfeits": {"out": "\ud800"}}, 2, "cannot be shown"),
    ],
)
def test_bad_house_rules_are_refused(rules, seats, cause):
    with pytest.raises(InvalidRules, match=cause):
        Poker(rules, seats)


def test_with_three_left_a_timeout_loses_the_round():
    state, result = THREE.time_out(after_everyone_bid())
    assert result == RoundResult(Ending.TIMEOUT, ended_by=0, loser=0)
    assert (cards(state), state.round.opener) == ([3, 2, 2], 1)


def test_a_second_timeout_in_a_row_puts_a_player_out():
    state = shuffled(THREE, THREE.time_out(after_everyone_bid()).state)
    state, result = THREE.time_out(played(THREE, state, "1x3", "1x4").state)
    assert (result.went_out, places(state), state.outcome) == (0, [3, None, None], None)


def test_a_move_in_between_forgives_the_first_timeout():
    state = shuffled(THREE, THREE.time_out(after_everyone_bid()).state)
    state = played(THREE, state, "1x3", "1x4", "1x5", "1x6", "1x7").state
    assert cards(THREE.time_out(state).state) == [4, 2, 2]


def test_a_timeout_can_deal_the_card_too_many():
    game = Poker({"out_at": 3}, 3)
    assert places(game.time_out(after_everyone_bid(game)).state) == [3, None, None]


def test_with_two_left_a_timeout_loses_the_match():
    state = shuffled(THREE, THREE.resign(after_everyone_bid(), 2).state)
    state = THREE.time_out(state).state
    assert (state.outcome, places(state)) == (Outcome.TIMEOUT, [2, 1, 3])


def test_resigning_off_turn_deals_again_at_no_cost_from_the_leavers_left():
    state, result = THREE.resign(after_everyone_bid(), 1)
    assert result == RoundResult(Ending.RESIGNATION, ended_by=1, loser=None, went_out=1)
    assert (cards(state), state.round.opener, state.round.bids) == ([2, 0, 2], 2, ())
    with pytest.raises(AlreadyOut):
        THREE.resign(shuffled(THREE, state), 1)


def test_a_no_show_is_out_at_once_and_only_a_table_of_two_calls_it_that():
    state = THREE.time_out(shuffled(THREE, THREE.start(0))).state
    assert (cards(state), state.round.opener) == ([0, 2, 2], 1)
    assert THREE.time_out(shuffled(THREE, state)).state.outcome is Outcome.TIMEOUT
    two = Poker({}, 2)
    state = played(two, shuffled(two, two.start(0)), "1x3").state
    assert two.time_out(state).state.outcome is Outcome.NO_SHOW
