import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from games.engine.arena.contest import Contest, rate
from games.engine.bots import choose_move, strategy
from games.engine.bots.poker import hard, opponent
from games.engine.bots.poker.beliefs import imagine
from games.engine.bots.poker.bulk_odds import as_row
from games.engine.bots.poker.position import Position
from games.rules.catalogue import set_up
from tests.support.rigged import VARIANTS, dealt, played, shuffled

POKER = set_up("poker", {}, 2)
LEVELS = ["medium", "hard"]


def view_after(game, hands, *moves):
    state = dealt(game, *hands)
    state = played(game, state, *moves).state if moves else state
    return game.view(state, state.turn)


def choices(level, view, count=30):
    return Counter(choose_move(level, POKER, view, random.Random(seed)) for seed in range(count))


def imagined(game, view):
    return imagine(
        Position(game, view), dict.fromkeys(range(8), hard.choose.honest), np.random.default_rng(0)
    )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("variant", [name for name in VARIANTS if VARIANTS[name][0] == "poker"])
def test_they_move_legally_after_any_bidding_under_any_rules(variant):
    game, rng = set_up(*VARIANTS[variant]), random.Random(0)
    state, asked = game.start(opener=0), 0
    while state.outcome is None:
        state = shuffled(game, state, rng)
        view = game.view(state, state.turn)
        legal = game.legal_moves(view)
        if not asked or rng.random() < 1.5 / game.seat_count**2:
            assert {choose_move(level, game, view, rng) for level in LEVELS} <= set(legal)
            asked += 1
        move = rng.choice([*rng.choices(legal[:20], k=3), rng.choice(legal), legal[-1]])
        state = game.play(state, state.turn, move).state


@pytest.mark.parametrize("level", LEVELS)
def test_they_call_the_hopeless_and_never_what_their_own_cards_prove(level):
    hands = ("3S 4C", "KH 2D")
    assert set(choices(level, view_after(POKER, hands, "4x9"), 5)) == {"call"}
    assert "call" not in choices(level, view_after(POKER, hands, "2xK"))


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_raise_left_they_call_even_a_bid_that_they_hold(level):
    game = set_up("poker", {"board": 3, "start_cards": 1}, 2)
    state = played(game, dealt(game, "3S", "AH", board="AS AD AC"), "5xA").state
    assert choose_move(level, game, game.view(state, 1), random.Random(0)) == "call"


def test_medium_minds_the_standing_bid_alone():
    hands = ("3S 4C 9D", "KH 7D 5C")
    views = [view_after(POKER, hands, first, "1xT", "2xQ") for first in ("1x3", "1x7", "1x9")]
    assert len({move for view in views for move in choices("medium", view, 3)}) == 1


def test_hard_gives_a_bidder_the_cards_that_they_name():
    def kings_expected(opening):
        view = view_after(POKER, ("3S 4C 9D", "5H 7D 8C"), opening)
        return (imagined(POKER, view).next_players @ as_row(["KC", "KD", "KH", "KS"])).mean()

    by_chance = 3 * 4 / 49
    assert kings_expected("2x9") < by_chance < 2 * by_chance < kings_expected("2xK")


def test_its_imagined_deals_hold_no_card_twice_though_everyone_names_kings():
    game = set_up("poker", {}, 4)
    view = view_after(game, ("3S 4C", "5H 7D 8C", "9S 9C", "KH KD"), "2xK", "3xK", "4xK")
    deals = imagined(game, view)
    assert deals.together.max() == 1
    assert set(deals.together.sum(axis=1)) == {9}
    assert set(deals.next_players.sum(axis=1)) == {2}
    assert not (deals.next_players @ as_row(view.hand)).any()


def test_hard_counts_on_what_was_bid_before():
    def raises_kings(first):
        view = view_after(POKER, ("3S 4C 9D 9H", "KH 7D 5C 2S"), first, "2xA", "2x4+2x3")
        return sum(count for move, count in choices("hard", view, 10).items() if "K" in move)

    assert raises_kings("2xK") > raises_kings("2x7")


def test_hard_mixes_its_bids_and_some_are_bluffs():
    view = view_after(POKER, ("5S 9C JD", "3C 4C 6D"))
    bids = choices("hard", view, 60)
    bluffs = sum(count for code, count in bids.items() if POKER.chance(view, code) < 0.5)
    assert len(bids) > 3
    assert 4 < bluffs < 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("better", "worse", "sets"), [("medium", "easy", 20), ("hard", "medium", 8)]
)
def test_each_level_beats_the_one_below(better, worse, sets):
    contest = Contest(POKER, [strategy(better, POKER), strategy(worse, POKER)], "test")
    assert rate([shares[0] for shares in contest.play(sets)]).low > 0.5


def test_a_reputation_comes_from_whether_shown_hands_backed_their_bids():
    state = played(POKER, dealt(POKER, "KS KD", "3C 4C"), "2xK", "2xA", "call").state
    state = played(
        POKER, dealt(POKER, "9S 9D", "5C 6C 7C", state=state), "2x9", "2xQ", "call"
    ).state
    view = POKER.view(state, 0)
    # Two bids each, beside the two that a stranger is credited with.
    assert [opponent.wildness(POKER, view, seat, 0.5) for seat in (0, 1)] == [1 / 4, 3 / 4]


def test_hard_believes_an_honest_player_and_calls_a_liar():
    def calls_after(hand):
        state = POKER.start(opener=0)
        for _ in range(3):
            state = dealt(
                POKER,
                hand,
                "3C 4D",
                state=replace(state.without(state.round), mover=0).next_round(0),
            )
            state = played(POKER, state, "2xQ", "call").state
        state = dealt(
            POKER,
            "5S 6D",
            "KH 8C",
            state=replace(state.without(state.round), mover=0).next_round(0),
        )
        return choices("hard", POKER.view(played(POKER, state, "2xK").state, 1), 10)["call"]

    assert calls_after("QS QD") < 2 < 8 < calls_after("7S 9D")


@pytest.mark.slow
def test_bidding_a_high_pair_that_one_lacks_and_then_calling_does_not_beat_hard():
    def trick(game, view, rng):
        lacked = (f"2x{rank}" for rank in "AKQ" if rank not in "".join(view.hand))
        pairs = [code for code in lacked if code in game.legal_moves(view)]
        return pairs[0] if pairs and len(view.bids) < 2 else game.legal_moves(view)[-1]

    shares = Contest(POKER, [trick, hard.choose], "test").play(10)
    assert rate([each[0] for each in shares]).mean < 0.35


def test_at_a_full_table_hard_makes_no_wild_bid_while_it_has_a_sound_one():
    game, rng = set_up("poker", {"start_cards": 4}, 8), random.Random(0)
    for standing in ("straight11:A", "flush9:C", "4x9+4x5") * 3:
        state = played(game, shuffled(game, game.start(opener=0), rng), standing).state
        view = game.view(state, 1)
        move = choose_move("hard", game, view, rng)
        assert move == "call" or game.chance(view, move) > 0.25
