import random

import pytest

from games.engine.arena.contest import Contest, rate
from games.engine.arena.tricks import TRICKS
from games.engine.bots import strategy
from games.rules.catalogue import set_up
from tests.support.rigged import dealt, played

POKER, DUEL = set_up("poker", {}, 2), set_up("duel", {}, 2)


def test_every_strategy_gets_every_seat_of_the_same_deals():
    game, first_hands = set_up("poker", {}, 3), [{}, {}, {}]

    def noting(hands):
        def choose(game, view, rng):
            if view.round_number == 1:
                hands[view.seat] = view.hand
            return "call" if len(view.bids) == 3 else game.legal_moves(view)[0]

        return choose

    shares = Contest(game, [noting(hands) for hands in first_hands], "seed").play_set(0)
    assert first_hands[0] == first_hands[1] == first_hands[2]
    assert len(set(first_hands[0].values())) == 3
    assert shares == pytest.approx([1 / 3] * 3)


def test_results_follow_the_seed_and_not_the_number_of_jobs():
    def results(seed, jobs):
        return list(Contest(DUEL, [strategy("easy", DUEL)] * 2, seed).play(30, jobs))

    alone = results("a", 1)
    assert alone == results("a", 2) != results("b", 1)
    assert {sum(shares) for shares in alone} == {1}
    # A drawn duel is half a win.
    assert {0.25, 0.75} & {shares[0] for shares in alone}


def test_independent_matches_get_wilsons_interval():
    # 81 of 263, from Newcombe, Statistics in Medicine 17 (1998), table II.
    assert rate([1] * 81 + [0] * 182) == pytest.approx((0.3080, 0.2553, 0.3662), abs=2e-4)
    assert rate([0] * 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_the_interval_holds_the_truth_95_times_in_100_when_a_sets_matches_go_together():
    rng = random.Random(0)
    rates = [rate(rng.choices([0, 0.5, 1], [1, 6, 3], k=100)) for _ in range(1000)]
    assert 930 < sum(each.low < 0.6 < each.high for each in rates) < 970


@pytest.mark.parametrize(
    ("trick", "opening", "answer"),
    [("always-call", "1x7", "call"), ("never-call", "1x7", "1x9"), ("lowest-raise", "1x3", "1x6")],
)
def test_tricks_do_as_their_names_say(trick, opening, answer):
    state = dealt(POKER, "7S 9C", "9H JD")
    assert TRICKS[trick](POKER, POKER.view(state, 0), None) == opening
    assert TRICKS[trick](POKER, POKER.view(played(POKER, state, "1x5").state, 1), None) == answer


def test_the_bluffer_bids_only_what_it_doubts():
    view = POKER.view(dealt(POKER, "7S 9C", "9H JD"), 0)
    bids = {TRICKS["always-bluff"](POKER, view, random.Random(seed)) for seed in range(100)}
    assert len(bids) > 10
    assert all(0 < POKER.chance(view, code) < 0.5 for code in bids)
