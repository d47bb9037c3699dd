import random

import pytest

from games.engine.bots import choose_move
from games.rules.catalogue import set_up
from tests.support.rigged import dealt, play_out, played

POKER, DUEL = set_up("poker", {}, 2), set_up("duel", {}, 2)


def choices(game, state):
    view = game.view(state, state.turn)
    return [choose_move("easy", game, view, random.Random(seed)) for seed in range(200)]


@pytest.mark.parametrize("game", [POKER, DUEL], ids=["poker", "duel"])
def test_it_mostly_beats_a_player_who_ignores_the_cards(game):
    rng = random.Random(0)

    def choose(view):
        if view.seat == 0:
            return choose_move("easy", game, view, rng)
        moves = game.legal_moves(view)
        return moves[-1] if "call" in moves and rng.random() < 0.5 else rng.choice(moves[:10])

    assert sum(play_out(game, choose, rng).seats[1].place == 2 for _ in range(40)) > 26


def test_it_calls_the_hopeless_and_never_what_its_own_cards_prove():
    state = dealt(POKER, "3S 4C", "KH 2D")
    assert set(choices(POKER, played(POKER, state, "4x9").state)) == {"call"}
    assert "call" not in choices(POKER, played(POKER, state, "2xK").state)


@pytest.mark.parametrize(
    ("game", "hands"),
    [(POKER, ("KS KH", "3C 4C")), (DUEL, ("9S 9D JC QC QD KC", "3C 4C 5C 6C 7C 8C"))],
    ids=["poker", "duel"],
)
def test_it_bluffs_now_and_then(game, hands):
    held = {card[0] for card in hands[0].split()}
    bluffs = sum(move[-1] not in held for move in choices(game, dealt(game, *hands)))
    assert 10 < bluffs < 60


@pytest.mark.slow
def test_at_the_default_health_about_eight_duels_in_ten_end_in_a_kill_after_five_rounds():
    rng = random.Random(0)
    ends = [play_out(DUEL, lambda v: choose_move("easy", DUEL, v, rng), rng) for _ in range(150)]
    assert sum(end.outcome == "kill" for end in ends) / len(ends) == pytest.approx(0.8, abs=0.1)
    assert sum(end.round_number for end in ends) / len(ends) == pytest.approx(5, abs=0.5)
