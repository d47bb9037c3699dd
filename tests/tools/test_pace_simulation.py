import random
from statistics import fmean

import pytest

from games.rules.catalogue import set_up
from games.rules.poker import all_bids, probability
from tests.support.rigged import dealt, played
from tools.pace.poker_player import believed
from tools.pace.simulation import Orders, Tally, choose, choose_order, play_matches

POKER, DUEL = set_up("poker", {}, 2), set_up("duel", {}, 2)
QUICK = set_up("poker", {"out_at": 4}, 2)


def choices(state):
    view = POKER.view(state, state.turn)
    return [choose(POKER, view, random.Random(seed)) for seed in range(100)]


@pytest.mark.parametrize("wild_twos", [True, False])
@pytest.mark.parametrize("cards_in_play", [6, 18])
def test_skipping_unlikely_bids_misses_no_believable_one(cards_in_play, wild_twos):
    known = ("KS", "KH", "2D", "QS", "JS")
    assert believed(known, cards_in_play, wild_twos) == {
        str(bid)
        for bid in all_bids(cards_in_play, wild_twos)
        if probability(bid, known, cards_in_play=cards_in_play, wild_twos=wild_twos) >= 0.5
    }


def test_the_player_mostly_bids_what_it_holds_and_not_always_the_cheapest():
    opening = choices(dealt(POKER, "KS KH", "3C 4C"))
    assert {"1xK", "2xK"} < set(opening)
    assert 5 < sum(move[-1] != "K" for move in opening) < 30


def test_the_player_calls_what_it_doubts_and_never_what_it_holds():
    state = dealt(POKER, "3S 4C", "KH 2D")
    assert set(choices(played(POKER, state, "3xK").state)) == {"call"}
    assert "call" not in choices(played(POKER, state, "2xK").state)


def test_an_order_calls_no_bid_that_its_owner_holds():
    state = played(POKER, dealt(POKER, "KS KH", "3C 4C"), "1x3").state
    for seed in range(20):
        order = choose_order(POKER, POKER.view(state, 0), random.Random(seed))
        assert order.move(POKER, POKER.view(played(POKER, state, "2xK").state, 0)) != "call"
        assert order.move(POKER, POKER.view(played(POKER, state, "4x9").state, 0)) == "call"


def test_a_seed_gives_the_same_matches():
    first, again, other = (play_matches(QUICK, 5, seed, Orders.AFTER_MOVING) for seed in "aab")
    assert first == again != other


def test_without_orders_every_move_of_a_single_round_is_a_wait():
    one_round = set_up("poker", {"out_at": 3}, 2)
    assert all(tally.waits == tally.moves for tally in play_matches(one_round, 20, "test"))


def test_a_caller_who_opens_the_next_round_is_not_waited_for(monkeypatch):
    def bid_the_most_and_call(game, view, rng):
        return game.legal_moves(view)[-1]

    monkeypatch.setattr("tools.pace.simulation.choose", bid_the_most_and_call)
    # Each bidder loses, so the caller opens: three rounds of two moves, two of them on the spot.
    assert play_matches(QUICK, 1, "test") == [Tally(moves=6, waits=4)]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "matches"), [(QUICK, 30), (DUEL, 40)], ids=["poker", "duel"])
def test_orders_save_waits_and_change_the_moves_by_under_15_percent(game, matches):
    runs = [play_matches(game, matches, "test", orders) for orders in Orders]
    never, after_moving, every_deal = (fmean(tally.waits for tally in run) for run in runs)
    assert never > after_moving > every_deal
    without, *with_orders = (fmean(tally.moves for tally in run) for run in runs)
    assert with_orders == pytest.approx([without] * 2, rel=0.15)
