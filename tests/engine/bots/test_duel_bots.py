import random
from dataclasses import replace
from statistics import fmean

import pytest

from games.engine.arena.contest import Contest
from games.engine.arena.tricks import TRICKS
from games.engine.bots import choose_move
from games.engine.bots.duel import easy, hard, medium
from games.engine.bots.duel.positions import MOVES, Positions
from games.rules.catalogue import set_up
from tests.support.rigged import dealt, play_out, played

DUEL = set_up("duel", {}, 2)


def view_after(hand, *bets, health=(6, 6)):
    """The view of the seat on turn, which holds these cards. `health` has its own first."""
    spare = [card for card in DUEL.deck if card not in hand]
    order = -1 if len(bets) % 2 else 1
    start = DUEL.start(opener=0)
    seats = tuple(replace(start.seats[0], health=points) for points in health[::order])
    hands = (hand, " ".join(spare[: len(hand.split())]))[::order]
    state = dealt(DUEL, *hands, state=replace(start, seats=seats))
    state = played(DUEL, state, *bets).state if bets else state
    return DUEL.view(state, state.turn)


def hard_chances(*args, **kwargs):
    (chances,) = hard.policy(Positions.seen_in(view_after(*args, **kwargs)))
    return dict(zip(MOVES, chances, strict=True))


def score(first, second, sets):
    return fmean(shares[0] for shares in Contest(DUEL, (first, second), "tests").play(sets))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_has_a_legal_move_at_any_health_after_any_bets(level):
    rng = random.Random(0)
    for health in range(4, 19):
        game = set_up("duel", {"health": health}, 2)

        def choose(view, game=game):
            game.check(view, choose_move(level, game, view, rng))
            return rng.choice(game.legal_moves(view)[: rng.choice([6, 40])])

        assert play_out(game, choose, rng).outcome


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_draws_without_a_shot_when_three_kings_are_opened(level):
    assert choose_move(level, DUEL, view_after("4S 9D", "3xK"), random.Random(0)) == "call"


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    "bets", [("2x5", "3x5"), ("2x5", "1xK"), ("1xA", "2xA", "3xA", "2x5", "3xQ")]
)
def test_it_takes_a_certain_kill(level, bets):
    view, rng = view_after("5S 5D 9C", *bets, health=(2, 2)), random.Random(0)
    assert {choose_move(level, DUEL, view, rng) for _ in range(30)} == {"call"}


def test_medium_bets_no_more_tokens_than_a_kill_needs():
    def opening(health):
        return medium.choose(DUEL, view_after("3S 3D 3C JS JD", health=health), random.Random(0))

    assert (opening((2, 6)), opening((2, 2))) == ("3x3", "2xJ")


def test_hard_backs_a_rank_that_the_other_has_shown():
    # Either way 2x9 is legal, and has the same odds on its own cards.
    assert hard_chances("9S 4D 3C", "1x9")["2x9"] > hard_chances("9S 4D 3C", "1x8")["2x9"] + 0.5


def test_hard_plays_the_same_cards_by_the_health_left():
    def draws(health):
        return hard_chances("5S 9D 9C", "1x5", "1x8", health=health)["call"]

    assert draws((6, 6)) < 0.1
    assert draws((1, 1)) == 1


def test_hard_still_aims_when_the_match_is_all_but_won():
    chances = hard_chances("5S QD", "1x3", health=(6, 3))
    assert chances["1x5"] + chances["1xQ"] > 0.8


@pytest.mark.parametrize("low", ["1xA", "3xA", "2x3", "3x4"])
@pytest.mark.parametrize("high", ["1x6", "1x9", "1xQ"])
def test_hard_never_draws_into_a_certain_loss_while_it_can_raise(low, high):
    card = f"{high[-1]}S"
    assert hard_chances(f"{card} 2D", low, high, health=(1, 4))["call"] == 0
    assert hard_chances(card, low, high, health=(5, 7))["call"] == 0


def test_hard_draws_when_its_lead_in_the_last_round_is_safe():
    assert hard_chances("5S", "1x5", "1x9", health=(3, 2))["call"] == 1


def test_hard_mixes_its_bluffs_and_takes_the_choice_from_the_given_rng():
    view = view_after("AS 2D 3C 4S", "1x6")

    def choices():
        return [hard.choose(DUEL, view, random.Random(seed)) for seed in range(40)]

    assert len(set(choices())) > 1
    assert choices() == choices()


@pytest.mark.slow
def test_each_level_beats_the_one_below():
    assert score(medium.choose, easy.choose, 50) > 0.65
    assert score(hard.choose, medium.choose, 200) > 0.55


@pytest.mark.slow
@pytest.mark.parametrize("trick", TRICKS)
def test_hard_punishes_a_trick(trick):
    assert score(TRICKS[trick], hard.choose, 20) < 0.35
