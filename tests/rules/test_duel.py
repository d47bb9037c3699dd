import random
from dataclasses import replace

import pytest

from games.rules.duel.game import Duel
from games.rules.errors import IllegalMove, InvalidRules
from games.rules.state import Outcome, State
from tests.support.rigged import dealt, played, shuffled

DUEL = Duel({}, 2)
HANDS = ("2C 3D 6S 8C 9D QS", "AC AD 5S 7C 9S KD")


def health(state):
    return [seat.health for seat in state.seats]


def with_health(first, second, round_number=1):
    state = DUEL.start(opener=0)
    seats = (replace(state.seats[0], health=first), replace(state.seats[1], health=second))
    return dealt(DUEL, *HANDS, state=State.before_deal(seats, 0, round_number))


def test_the_deck_has_three_of_each_rank_and_no_heart():
    assert sorted(DUEL.deck) == sorted(rank + suit for rank in "A23456789TJQK" for suit in "CDS")


def test_one_two_is_a_miss_and_two_nines_are_a_hit_for_one():
    before = played(DUEL, dealt(DUEL, *HANDS), "2x2", "1x9").state
    shots = DUEL.showdown(before.round.deal, before.round.bids, health(before)).shots
    assert [(s.seat, len(s.found), s.damage) for s in shots] == [(0, 1, 0), (1, 2, 1)]
    state, result = played(DUEL, before, "call")
    assert (health(state), result.loser) == ([5, 6], None)


def test_a_new_bet_replaces_the_players_earlier_one():
    state = played(DUEL, dealt(DUEL, *HANDS), "2xA", "1x2", "1x4", "2x9", "call").state
    assert health(state) == [4, 6]


def test_raises_are_more_tokens_or_a_higher_rank_with_aces_lowest():
    state = dealt(DUEL, *HANDS)
    assert DUEL.legal_moves(DUEL.view(state, 0))[:4] == ["1xA", "2xA", "3xA", "1x2"]
    state = played(DUEL, state, "1xA", "2xQ").state
    assert DUEL.legal_moves(DUEL.view(state, 0)) == ["3xQ", "1xK", "2xK", "3xK", "call"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("call", "until both of you have bet"),
        ("1x5 call", "until both of you have bet"),
        ("2x8 2x8", "Two eights does not beat two eights"),
        ("1x8 3xA", "Aces are lowest"),
        ("4x8", "1 to 3 tokens"),
        ("2xK+2x7", "is not a bet"),
    ],
)
def test_illegal_moves(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(DUEL, dealt(DUEL, *HANDS), *moves.split())


def test_three_kings_force_a_draw_without_a_shot():
    state = played(DUEL, dealt(DUEL, "KC KD KS 3C 4C 5C", "AC AD 5S 7C 9S 9D"), "3xK").state
    assert DUEL.legal_moves(DUEL.view(state, 1)) == ["call"]
    assert health(played(DUEL, state, "call").state) == [6, 3]


def test_the_caller_fires_first_and_the_dead_do_not_fire():
    state, result = played(DUEL, with_health(1, 1), "1x9", "2x9", "call")
    assert (health(state), state.outcome, result.went_out) == ([1, 0], Outcome.KILL, 1)
    assert [seat.place for seat in state.seats] == [1, 2]


def test_the_second_shot_can_kill_and_health_stops_at_zero():
    state = played(DUEL, with_health(1, 6), "1x9", "2x9", "call").state
    assert (health(state), [seat.place for seat in state.seats]) == ([0, 5], [2, 1])


@pytest.mark.parametrize(("points", "opener"), [((3, 6), 0), ((6, 3), 1), ((6, 6), 1)])
def test_the_weaker_player_opens_and_else_they_alternate(points, opener):
    assert played(DUEL, with_health(*points), "1x4", "1xJ", "call").state.round.opener == opener


@pytest.mark.parametrize(("points", "places"), [((3, 6), [2, 1]), ((4, 4), [1, 1])])
def test_after_round_six_more_health_wins_and_equal_is_a_draw(points, places):
    state = played(DUEL, with_health(*points, round_number=6), "1x4", "1xJ", "call").state
    assert (state.outcome, [seat.place for seat in state.seats]) == (Outcome.HEALTH, places)


def test_hands_shrink_from_six_cards_to_one():
    game, rng, sizes = Duel({"health": 18}, 2), random.Random(0), []
    state = game.start(0)
    while state.outcome is None:
        state = shuffled(game, state, rng)
        sizes.append([len(hand) for hand in state.round.deal.hands])
        state = played(game, state, "1xA", "1x2", "call").state
    assert sizes == [[size, size] for size in (6, 5, 4, 3, 2, 1)]


def test_a_timeout_loses_the_duel_but_not_as_a_rounds_loser():
    state, result = DUEL.time_out(played(DUEL, dealt(DUEL, *HANDS), "1xA", "1x2").state)
    assert (state.outcome, state.seats[0].place, result.loser) == (Outcome.TIMEOUT, 2, None)


@pytest.mark.parametrize(
    ("rules", "seats", "cause"),
    [({"health": 3}, 2, "health must be"), ({"health": 19}, 2, "health"), ({}, 3, "exactly 2")],
)
def test_bad_house_rules_are_refused(rules, seats, cause):
    with pytest.raises(InvalidRules, match=cause):
        Duel(rules, seats)
