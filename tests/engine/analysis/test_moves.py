import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from statistics import fmean

import pytest

from games.engine.analysis import duel
from games.engine.analysis.moves import Mark, review_round, sum_up
from games.engine.analysis.rounds import SeenRound
from games.engine.bots import choose_move
from games.rules.catalogue import set_up
from games.rules.duel.shots import fire
from games.rules.state import Deal, PlacedBid, Standing
from tests.support.rigged import VARIANTS, dealt, played, shuffled
from tools.benchmarks import luck

POKER, DUEL = set_up("poker", {"wild_twos": False}, 2), set_up("duel", {}, 2)


def called(game, state):
    """The round's review, once the seat on turn has called, and the state that follows."""
    after, result = played(game, state, "call")
    deal, before = state.round.deal, game.view(state, state.turn).seats
    seen = SeenRound(
        *(state.round.number, state.round.opener, before, tuple(map(game.lives, after.seats))),
        *(deal.hands, deal.board, state.round.bids, result, deal),
    )
    return review_round(game, seen), after


def review(game, hands, bids, state=None):
    return called(game, played(game, dealt(game, *hands, state=state), *bids.split()).state)[0]


def at_health(*health):
    state = DUEL.start(opener=0)
    for seat, points in enumerate(health):
        state = state.with_seat(seat, replace(state.seats[seat], health=points))
    return state


def test_a_bid_has_its_chance_from_both_seats_and_its_truth():
    kings, aces = review(POKER, ["KS 7D", "KD 9C"], "2xK 2xA").bids
    # One of three kings among two of fifty cards, from either seat.
    assert (kings.chance, kings.next_chance) == pytest.approx((144 / 1225, 144 / 1225))
    assert (kings.was_true, aces.was_true) == (True, False)
    assert aces.chance == pytest.approx(6 / 1225)


def test_the_next_player_is_the_next_who_still_has_cards():
    game = set_up("poker", {}, 3)
    state = game.resign(game.start(opener=0), 1).state
    first, second = review(game, ["KS 7D", "", "AD 9C"], "1xK 1xA", state).bids
    assert (first.seat, first.next_seat, first.chance) == (2, 0, pytest.approx(1 - 861 / 1225))
    assert (second.next_seat, second.next_chance) == (2, 1)


@pytest.mark.parametrize(
    ("game", "hands", "bids", "bold"),
    [
        # An unheld rank has 16%, and a held one is certain.
        (POKER, ["KS 7D", "AD 9C"], "1xQ 1xA", [True, False]),
        (POKER, ["KS 7D", "AD 9C"], "1xK 2x9", [False, True]),
        # An unheld rank has 24% in a round of three cards, and 31% in one of four.
        (DUEL, ["AS 2S 3S", "4S 5S KS"], "1x9 1xT", [True, True]),
        (DUEL, ["AS 2S 3S 7S", "4S 5S 6S 8S"], "1x9 1xT", [False, False]),
        # The second player may not draw, and has nothing better left to bet.
        (DUEL, ["KS KD", "4S 5S"], "2xK 3xK", [False, False]),
        (DUEL, ["QS QD", "4S 5S"], "2xQ 1xK", [False, False]),
        (DUEL, ["QS QD", "4S KS"], "2xQ 3xK", [False, True]),
    ],
)
def test_a_bold_bluff_is_a_long_shot_that_was_chosen(game, hands, bids, bold):
    assert [bid.mark is Mark.BOLD_BLUFF for bid in review(game, hands, bids).bids] == bold


@pytest.mark.parametrize(
    ("game", "hands", "bids", "better"),
    [
        (POKER, ["7S 8D", "9C AD"], "1x9", "1xA"),
        # The caller holds the ace, but no pair has a chance above 12%.
        (POKER, ["7S 8D", "9C AD"], "1xA", None),
        # A pair was certain, but the call would probably win.
        (POKER, ["7S 8D", "AC AD"], "1x9", None),
        (DUEL, ["3S KS KD", "4S 5S 6S"], "1x3 1x4", "2xK"),
        (DUEL, ["3S 3D KD", "4S 5S 6S"], "2x3 1x4", None),
        (DUEL, ["3S 3D KD", "KS KC 6S"], "3xK", None),
    ],
)
def test_a_call_is_poor_only_if_a_raise_was_clearly_better(game, hands, bids, better):
    ending = review(game, hands, bids).ending
    assert (ending.better_raise, ending.mark) == (better, better and Mark.POOR_CALL)


def test_a_draw_is_not_poor_if_a_raise_would_be_shot_before_it_fired():
    hands, bids = ["4D KS KD", "4S 5S 6S"], "1x3 1x4"
    assert review(DUEL, hands, bids, at_health(2, 6)).ending.better_raise == "2xK"
    assert review(DUEL, hands, bids, at_health(1, 6)).ending.better_raise is None


@pytest.mark.parametrize("bets", [("1x8", "2x8"), ("2x3", "1xK"), ("1xA", "3x8")])
def test_a_shootouts_worth_is_its_average_over_every_hand_of_the_opponent(bets):
    state = dealt(DUEL, "8S 3D", "4S 5S", state=at_health(2, 1))
    bets, hand = [PlacedBid(*bet) for bet in enumerate(bets)], state.round.deal.hands[0]
    results = []
    for other in combinations(set(DUEL.deck) - set(hand), 2):
        mine, theirs = fire(Deal((hand, other)), bets, [2, 1]).shots
        results.append((1 - mine.target_health) - (2 - theirs.target_health))
    assert duel._worth(DUEL, DUEL.view(state, 0), bets) == Fraction(sum(results), len(results))


def test_a_poker_showdown_that_either_hand_settles_holds_no_luck():
    for hands in (["AS 7D", "KD 9C"], ["KD 9C", "AS 7D"]):
        assert review(POKER, hands, "1xA").stakes == ((0, 1, 1), (1, -1, -1))


def test_a_card_that_turns_up_is_luck_unless_its_holder_had_named_it():
    fluke = sum_up([review(POKER, ["KS 7D", "KD 9C"], "1x3 1x9 2xK")], 0)
    read = sum_up([review(POKER, ["KS 7D", "KD 9C"], "1x3 1xK 2xK")], 0)
    assert (fluke.result, read.result) == (1, 1)
    assert 0 < read.luck < fluke.luck - 0.3

    fluke, read = (
        sum_up([review(DUEL, ["9S 3D", "9D 4S"], bets)], 0)
        for bets in ("1xA 1x4 2x9", "1xA 1x9 2x9")
    )
    # Of the 666 other hands, 71 hold a nine. Each of the rest counts a tenth after a bet on nines.
    assert fluke.judgement == pytest.approx(2 * 71 / 666 - 1)
    assert read.judgement == pytest.approx(2 * 71 / (71 + 59.5) - 1)


@pytest.mark.slow
def test_over_many_duels_the_better_player_is_no_luckier():
    results, lucks = luck.measure("duel", ("hard", "easy"), matches=150)
    assert abs(fmean(lucks)) < 0.5 < fmean(results)


def test_a_duel_counts_both_shots_and_only_the_health_that_was_there():
    hands = ["3S 3D", "9S 9D"]
    # The third nine would be one of two cards out of 37.
    expected = 2 - 3 * 2 / 37
    assert review(DUEL, hands, "2x3 3x9").stakes == (
        (0, pytest.approx(expected), 2),
        (1, pytest.approx(-expected), -2),
    )
    kill = review(DUEL, hands, "2x3 2x9", at_health(6, 1))
    assert kill.stakes == ((0, 1, 1), (1, -1, -1))


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_easy_bots_play_every_variant_and_its_luck_adds_up(variant):
    game, rng, rounds = set_up(*VARIANTS[variant]), random.Random(4), []
    state = game.start(opener=0)
    while state.outcome is None and len(rounds) < 4:
        state = shuffled(game, state, rng)
        while (move := choose_move("easy", game, game.view(state, state.turn), rng)) != "call":
            state = shuffled(game, played(game, state, move).state, rng)
        round, state = called(game, state)
        rounds.append(round)
    summaries = [sum_up(rounds, seat) for seat in range(game.seat_count)]
    assert sum(each.luck for each in summaries) == pytest.approx(0)
    assert all(abs(stake.expected) <= 3 for round in rounds for stake in round.stakes)


def test_a_hopeless_bluff_that_fails_is_not_bad_luck():
    bluffer = sum_up([review(POKER, ["4S 7D", "3D 9C"], "2xK")], 0)
    assert (bluffer.result, bluffer.luck) == (-1, pytest.approx(0, abs=0.02))


def test_a_seat_that_is_out_changes_nobodys_luck():
    """A review's standings have cards, but no places."""
    heads_up = review(POKER, ["KS 7D", "KD 9C"], "1x3 1xK 2xK")
    seen, (first, second) = heads_up.seen, heads_up.seen.hands
    hands = (first, (), second)
    with_a_gap = replace(
        seen,
        before=(seen.before[0], Standing(0), seen.before[1]),
        hands=hands,
        shown=Deal(hands),
        bids=tuple(PlacedBid(2 * seat, code) for seat, code in seen.bids),
        result=replace(seen.result, ended_by=2, loser=2),
    )
    stakes = review_round(set_up("poker", {"wild_twos": False}, 3), with_a_gap).stakes
    assert [stake.luck for stake in stakes] == [stake.luck for stake in heads_up.stakes]
