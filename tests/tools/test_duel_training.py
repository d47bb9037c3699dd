"""The arrays that the hard bot learns from, checked against the real rules."""

import random
from dataclasses import replace

import numpy as np
import pytest

from games.engine.bots.duel.network import TRAINED, Network
from games.engine.bots.duel.positions import MOVES, Positions, expected_damage
from games.engine.bots.duel.stakes import SITUATIONS, Stakes
from games.rules.catalogue import set_up
from games.rules.duel.bets import BETS
from games.rules.state import CALL
from tests.support.rigged import shuffled
from tools.duel_training.learner import Learner
from tools.duel_training.lessons import Sparring
from tools.duel_training.play import dealt
from tools.duel_training.positions import Deals
from tools.duel_training.schedule import save, train

DUEL = set_up("duel", {"health": 4}, 2)


def random_turns(matches):
    """Each state of some matches of random play, and the move made in it."""
    rng = random.Random(0)
    for _ in range(matches):
        state = DUEL.start(rng.randrange(2))
        while state.outcome is None:
            state = shuffled(DUEL, state, rng)
            view = DUEL.view(state, state.turn)
            moves = DUEL.legal_moves(view)
            sure = [move for move in moves if move == CALL or DUEL.is_true(state.round.deal, move)]
            move = rng.choice(sure if sure and rng.random() < 0.7 else moves)
            yield state, move
            state = DUEL.play(state, state.turn, move).state


def face_up(state):
    mine, theirs = (Positions.seen_in(DUEL.view(state, s)) for s in (state.turn, 1 - state.turn))
    return Deals(**vars(mine), other=theirs.own)


def test_positions_allow_and_follow_the_moves_that_the_rules_do():
    for state, move in random_turns(20):
        position = face_up(state)
        legal = DUEL.legal_moves(DUEL.view(state, state.turn))
        assert list(np.array(MOVES)[position.legal()[0]]) == legal
        if move != CALL:
            expected = face_up(DUEL.play(state, state.turn, move).state)
            np.testing.assert_equal(vars(position.after([MOVES.index(move)])), vars(expected))


def test_expected_damage_is_the_tokens_times_the_games_own_odds():
    for state, _ in random_turns(3):
        view = DUEL.view(state, state.turn)
        expected = [bet.tokens * float(DUEL.chance(view, code)) for code, bet in BETS.items()]
        assert expected_damage(Positions.seen_in(view))[0, :-1] == pytest.approx(expected)


def test_a_draw_is_worth_the_outlook_of_the_state_that_the_rules_lead_to():
    outlook = np.random.default_rng(0).random(SITUATIONS[:-1], np.float32)
    stakes, endings = Stakes(outlook), set()
    for state, move in random_turns(100):
        if move != CALL:
            continue
        after = DUEL.play(state, state.turn, CALL).state
        endings.add(after.outcome)
        if after.outcome:
            places = [seat.place for seat in after.seats]
            expected = (places[state.turn] == 1) / places.count(1)
        else:
            opener, other = after.seats[after.round.opener], after.seats[1 - after.round.opener]
            chance = outlook[opener.cards, opener.health, other.health]
            expected = chance if after.round.opener == state.turn else 1 - chance
        assert face_up(state).drawn(stakes.chances)[0] == pytest.approx(expected, abs=1e-6)
    assert endings == {None, "kill", "health"}


def test_the_network_cannot_see_the_other_hand():
    network = Network.load(TRAINED)
    deals = dealt(np.array([[4, 5, 6, 1]] * 50), np.random.default_rng(0)).after(np.arange(50) % 38)
    redealt = replace(deals, other=deals.other[::-1])
    np.testing.assert_equal(network.worth(deals), network.worth(redealt))


def test_the_learner_comes_to_fit_a_lesson():
    rng, trained = np.random.default_rng(0), Network.load(TRAINED)
    lesson = Sparring(trained, 0.1, 8, rng).lesson()
    learner = Learner(len(trained.layers[0]) - 1, rng)

    def error():
        worth = learner.network(trained.stakes).worth(lesson.positions)
        errors = np.take_along_axis(worth, lesson.moves, axis=1) - lesson.results
        return np.square(errors[lesson.made == 1]).mean()

    before = error()
    for _ in range(100):
        learner.learn(lesson, trained.stakes, rate=0.002)
    assert error() < before / 10


@pytest.mark.slow
def test_training_repeats_exactly_and_survives_saving(tmp_path):
    (first,), (second,) = train(1), train(1)
    save(first, tmp_path / "trained.npz")
    loaded = Network.load(tmp_path / "trained.npz")
    np.testing.assert_equal(loaded.layers, second.layers)
    np.testing.assert_equal(loaded.stakes.points, second.stakes.points)
