"""Several rounds at once, ruling by ruling. The eighth is in tests/matches/test_open_rounds.py."""

from dataclasses import replace

import pytest

from games.rules.errors import InvalidRules, OutOfTurn
from games.rules.poker.game import Poker
from games.rules.state import Ending, Outcome, RoundResult
from tests.support.rigged import Stacked, shuffled

FOUR = Poker({"open_rounds": 4}, 4)
# Every seat's first turn. Seat 0 then faces a false bid in rounds 1 and 4, and a true one between.
A_LAP = "1x3  1x4 1x3  1x5 1x4 1x3  1xT 1x5 1x4 1xT"


def after(moves, game=FOUR, state=None):
    state = shuffled(game, state or game.start(0), Stacked())
    for move in moves.split():
        state = shuffled(game, game.play(state, state.turn, move).state, Stacked())
    return state


def holding(*cards, game=FOUR):
    state = game.start(0)
    seats = (replace(seat, cards=count) for seat, count in zip(state.seats, cards, strict=True))
    return replace(state, seats=tuple(seats))


def numbers(rounds):
    return [round.number for round in rounds]


def next_cards(state):
    return [seat.cards for seat in state.seats]


def sizes(round):
    return [len(hand) for hand in round.deal.hands]


def bidders(state):
    return {round.number: [bid.seat for bid in round.bids] for round in state.rounds}


@pytest.mark.parametrize("count", [0, 5, True, "2"])
def test_one_to_four_may_be_open(count):
    with pytest.raises(InvalidRules, match="open_rounds must be 1, 2, 3 or 4"):
        Poker({"open_rounds": count}, 2)


def test_1_a_turn_has_one_move_in_every_round_oldest_first():
    state = after(A_LAP)
    for waiting in ([1, 2, 3, 4], [2, 3, 4], [3, 4], [4]):
        assert (state.turn, numbers(state.waiting)) == (0, waiting)
        with pytest.raises(OutOfTurn):
            FOUR.play(state, 1, "2xA")
        state = after("1xA", state=state)
    assert (state.turn, numbers(state.waiting)) == (1, [1, 2, 3, 4])


def test_2_each_turn_opens_one_more_until_there_are_enough():
    assert numbers(after("").rounds) == [1]
    assert [round.opener for round in after(A_LAP).rounds] == [0, 1, 2, 3]
    assert numbers(after("1x3  1x4 1x3", Poker({"open_rounds": 2}, 4)).rounds) == [1, 2]


def test_2_none_is_added_for_a_player_who_has_one_to_open():
    state = after("1x3  call 1x3")
    assert (state.turn, bidders(state)) == (2, {2: [1], 3: []})


def test_3_a_caller_who_wins_opens_the_new_round_last_in_the_same_turn():
    state = after(f"{A_LAP}  call")
    assert (state.turn, numbers(state.waiting), state.rounds[-1].opener) == (0, [2, 3, 4, 5], 0)


def test_3_a_caller_who_loses_leaves_the_new_round_to_the_next_player():
    state = after(f"{A_LAP}  1xJ call")
    assert (numbers(state.rounds), numbers(state.waiting)) == ([1, 3, 4, 5], [3, 4])
    assert state.rounds[-1].opener == 1


def test_4_an_extra_card_counts_from_the_next_deal():
    state = after(f"{A_LAP}  call")
    assert [sizes(round) for round in state.rounds] == [*[[2, 2, 2, 2]] * 3, [2, 2, 2, 3]]
    assert FOUR.view(state, 0).cards_in_play == 8


def test_4_fewest_cards_means_at_the_next_deal():
    game = Poker({"open_rounds": 4, "ending": "first_out"}, 4)
    state = after(f"{A_LAP}  1xJ call 1x5 call", game, holding(2, 2, 2, 5, game=game))
    assert [seat.place for seat in state.seats] == [3, 1, 1, 4]


def test_5_when_a_bidder_goes_out_the_caller_opens_every_round_anew():
    state = after(f"{A_LAP}  1xJ 1x6 1x5 call", state=holding(2, 2, 2, 5))
    assert bidders(state) == {5: [], 6: [], 7: [], 8: []}
    assert [sizes(round) for round in state.rounds] == [[2, 2, 2, 0]] * 4
    assert (state.turn, numbers(state.waiting)) == (0, [5, 6, 7, 8])


def test_5_when_a_caller_goes_out_the_next_player_does():
    state = after(f"{A_LAP}  1xJ call", state=holding(5, 2, 2, 2))
    assert bidders(state) == {5: [], 6: [], 7: [], 8: []}
    assert (state.turn, numbers(state.waiting)) == (1, [5, 6, 7, 8])


@pytest.mark.parametrize(
    ("moves", "held", "then"),
    [("", 2, 4), ("1xJ", 2, 4), ("1xJ 1xJ", 2, 3), ("1xJ 1xJ 1xJ", 2, 3), ("", 4, 5), ("", 5, 0)],
)
def test_6_a_timeout_costs_half_the_waiting_rounds_and_only_its_first_card_puts_out(
    moves, held, then
):
    state, result = FOUR.time_out(after(f"{A_LAP} {moves}", state=holding(held, 2, 2, 2)))
    assert next_cards(state) == [then, 2, 2, 2]
    assert result == RoundResult(Ending.TIMEOUT, 0, 0, None if then else 0, max(0, then - held - 1))
    assert (bidders(state), state.mover) == ({5: []}, 1)


def test_6_one_move_of_a_turn_saves_a_no_show_and_forgives_a_timeout():
    assert next_cards(FOUR.time_out(after("1x3")).state)[1] == 0
    state = FOUR.time_out(after("1x3  1x4")).state
    assert next_cards(state)[1] == 3
    state = after("1x3  1x4 1x3  1x5 1x4 1x3", state=state)
    assert next_cards(FOUR.time_out(state).state)[1] == 0
    assert next_cards(FOUR.time_out(after("1x6", state=state)).state)[1] == 5


def test_6_a_resignation_starts_play_again_with_one_round():
    state, result = FOUR.resign(after(f"{A_LAP}  1xJ"), 2)
    assert result == RoundResult(Ending.RESIGNATION, 2, went_out=2)
    assert (bidders(state), state.mover, next_cards(state)) == ({5: []}, 3, [2, 2, 0, 2])


def test_6_with_two_left_a_timeout_still_loses_the_match():
    game = Poker({"open_rounds": 3}, 2)
    state = game.time_out(after("1x3  1x4 1x3", game)).state
    assert (state.outcome, state.seats[0].place, state.rounds) == (Outcome.TIMEOUT, 2, ())


def test_7_only_a_called_round_is_shown():
    state = after(f"{A_LAP}  call", state=holding(2, 2, 2, 5))
    (shown,) = FOUR.resign(state, 1).state.shown
    assert len(shown.bids) == 4
