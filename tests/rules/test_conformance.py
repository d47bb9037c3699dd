"""What every game must do, checked at each step of seeded random matches."""

import random
from dataclasses import replace

import pytest

from games.rules.catalogue import GAMES, PRESETS, set_up, variant_name
from games.rules.errors import IllegalMove, OutOfTurn
from games.rules.state import CALL, Deal
from tests.support.rigged import VARIANTS, shuffled


@pytest.fixture(params=VARIANTS)
def game(request):
    return set_up(*VARIANTS[request.param])


def random_states(game, seed):
    rng = random.Random(seed)
    state = game.start(rng.randrange(game.seat_count))
    for _ in range(2000):
        if state.outcome:
            yield state
            return
        state = state if state.deal else shuffled(game, state, rng)
        yield state
        moves, roll = game.legal_moves(game.view(state, state.turn)), rng.random()
        if roll < 0.01:
            state = game.resign(state, rng.choice(state.still_in)).state
        elif roll < 0.03:
            state = game.time_out(state).state
        else:
            move = CALL if CALL in moves and roll < 0.4 else rng.choice(moves)
            state = game.play(state, state.turn, move).state
    pytest.fail("The match did not end.")


def test_every_game_is_covered():
    assert {key for key, _, _ in VARIANTS.values()} == set(GAMES)


def test_random_matches_end_with_everyone_placed(game):
    for seed in range(8):
        *_, end = random_states(game, seed)
        places = sorted(seat.place for seat in end.seats)
        assert places == [1 + places.index(place) for place in places]
        assert end.turn is None


def test_a_move_is_accepted_exactly_when_it_is_listed(game):
    rng = random.Random(0)
    *states, _ = random_states(game, seed=1)
    opening = game.legal_moves(game.view(states[0], states[0].turn))
    for state in states:
        legal = game.legal_moves(game.view(state, state.turn))
        for move in [CALL, "nonsense", *rng.sample(opening, 4), *legal[:2]]:
            if move in legal:
                assert game.play(state, state.turn, move).state != state
            else:
                with pytest.raises(IllegalMove):
                    game.play(state, state.turn, move)
        idle = state.left_of(state.turn)
        assert game.legal_moves(game.view(state, idle)) == []
        with pytest.raises(OutOfTurn):
            game.play(state, idle, legal[0])


def test_a_view_is_the_same_whatever_the_others_hold(game):
    rng = random.Random(0)
    *states, _ = random_states(game, seed=2)
    for state in states:
        for seat in (None, *range(game.seat_count)):
            hands = [
                h if n == seat else h and game.deal(state, rng).hands[n]
                for n, h in enumerate(state.deal.hands)
            ]
            other = replace(state, deal=replace(state.deal, hands=tuple(hands)))
            assert game.view(other, seat) == game.view(state, seat)


def test_no_repr_shows_a_hand(game):
    state = shuffled(game, game.start(0))
    shown = repr(state) + repr(game.view(state, 0))
    assert not [card for hand in state.deal.hands for card in hand if f"'{card}'" in shown]


def test_a_deal_that_does_not_fit_is_refused(game):
    state = game.start(0)
    good = game.deal(state, random.Random(0))
    for hands in (good.hands[:-1], (good.hands[1], *good.hands[1:])):
        with pytest.raises(ValueError, match="does not fit"):
            game.begin_round(state, Deal(hands, good.board))


def test_the_presets():
    assert {key: (p.game.key, dict(p.rules)) for key, p in PRESETS.items()} == {
        "classic": ("poker", {}),
        "quick": ("poker", {"out_at": 4}),
        "holdem": ("poker", {"board": 3}),
        "odds": ("poker", {"order": "odds"}),
        "duel": ("duel", {}),
    }
    assert variant_name(set_up("poker", {"out_at": 4}, 5)) == "Liar’s Poker, Quick"
    assert variant_name(set_up("duel", {"health": 9}, 2)) == "Liars Duel, house rules"
