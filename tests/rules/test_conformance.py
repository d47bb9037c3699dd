"""What every game must do, checked at each step of seeded random matches."""

import random
from dataclasses import replace
from itertools import pairwise, product
from statistics import fmean

import pytest

from games.engine.bots import LEVELS, choose_move
from games.rules.catalogue import GAMES, PRESETS, set_up, variant_name
from games.rules.errors import IllegalMove, OutOfTurn
from games.rules.state import CALL, Deal
from tests.support.rigged import VARIANTS, shuffled

# A game with no chosen variants is tried in each of its presets, at its smallest and largest table.
TABLES = VARIANTS | {
    f"{key} for {seats}": (preset.game.key, preset.rules, seats)
    for key, preset in PRESETS.items()
    if all(preset.game.key != chosen for chosen, _, _ in VARIANTS.values())
    for seats in (preset.game.seat_counts[0], preset.game.seat_counts[-1])
}


@pytest.fixture(params=TABLES)
def game(request):
    return set_up(*TABLES[request.param])


@pytest.fixture(params=GAMES)
def standard(request):
    return set_up(request.param, {}, GAMES[request.param].seat_counts[0])


def random_states(game, seed):
    rng = random.Random(seed)
    state = game.start(rng.randrange(game.seat_count))
    for _ in range(2000):
        if state.outcome:
            yield state
            return
        state = shuffled(game, state, rng)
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


def test_a_game_has_presets_of_its_own_and_the_first_is_standard(standard):
    assert not next(iter(standard.presets.values())).rules
    assert all(PRESETS[key].game is type(standard) for key in standard.presets)


def test_a_bid_is_singled_out_by_its_words_its_code_and_its_choices(standard):
    state = shuffled(standard, standard.start(0))
    codes = [move for move in standard.legal_moves(standard.view(state, 0)) if move != CALL]
    assert codes
    assert set(codes) <= set(standard.every_bid())
    for code in codes:
        assert standard.read(standard.words(code)).move == standard.read(code).move == code
    paths = [[choice.key for choice in standard.choices(code)] for code in codes]
    assert all(1 <= len(path) <= 4 and "." not in "".join(path) for path in paths)
    assert len(set(map(tuple, paths))) == len(codes)


def test_typed_words_may_call_and_may_be_wrapped_in_filler(standard):
    assert standard.read(standard.call_name).move == standard.read("I call").move == CALL
    raised = f"I raise to {standard.words(standard.example_bid)}, please"
    assert standard.read(raised).move == standard.example_bid
    with pytest.raises(IllegalMove, match="“not”"):
        standard.read(f"not {standard.words(standard.example_bid)}")


def test_the_chance_of_a_bid_is_how_often_it_is_true(standard):
    rng, state = random.Random(0), standard.start(0)
    views = [standard.view(shuffled(standard, state, rng), 0) for _ in range(400)]
    code = standard.legal_moves(views[0])[1]
    true = fmean(standard.is_true(standard.deal(state, rng), code) for _ in views)
    assert fmean(standard.chance(view, code) for view in views) == pytest.approx(true, abs=0.1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_opens_with_a_legal_move(standard, level):
    view = standard.view(shuffled(standard, standard.start(0)), 0)
    assert choose_move(level, standard, view, random.Random(0)) in standard.legal_moves(view)


def test_lives_only_fall_until_everyone_is_placed(game):
    for seed in range(3, 5):
        *states, end = random_states(game, seed)
        for before, after in pairwise(states):
            for seat in after.still_in:
                assert after.seats[seat].cards
                assert 0 < game.lives(after.seats[seat]) <= game.lives(before.seats[seat])
        places = sorted(seat.place for seat in end.seats)
        assert places == [1 + places.index(place) for place in places]
        assert end.turn is None


def test_every_open_round_waits_for_the_mover_or_the_next_and_can_be_answered(game):
    for seed in range(3, 5):
        *states, _ = random_states(game, seed)
        for state in states:
            assert 1 <= len(state.rounds) <= game.open_rounds
            assert state.rounds[-1].number == state.round_number
            for round in state.rounds:
                seat = state.next_in(round)
                assert seat in (state.turn, state.left_of(state.turn))
                assert all(bid.seat in state.still_in for bid in round.bids)
                assert game.view(state, seat, round).still_in == state.still_in


def test_a_move_is_accepted_exactly_when_it_is_listed(game):
    rng = random.Random(0)
    *states, _ = random_states(game, seed=3)
    opening = game.legal_moves(game.view(states[0], states[0].turn))
    for state in rng.sample(states, min(len(states), 20)):
        legal = game.legal_moves(game.view(state, state.turn))
        for move in [CALL, "nonsense", *rng.sample(opening, min(4, len(opening))), *legal[:2]]:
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
    *states, _ = random_states(game, seed=3)
    for state in rng.sample(states, min(len(states), 20)):
        for seat, round in product((None, *range(game.seat_count)), state.rounds):
            other = state
            for each in state.rounds:
                hands = [
                    hand if (n, each) == (seat, round) else tuple(rng.sample(game.deck, len(hand)))
                    for n, hand in enumerate(each.deal.hands)
                ]
                other = other.with_round(replace(each, deal=Deal(tuple(hands), each.deal.board)))
            redealt = other.rounds[state.rounds.index(round)]
            assert game.view(other, seat, redealt) == game.view(state, seat, round)


def test_no_repr_shows_a_hand(game):
    state = shuffled(game, game.start(0))
    shown = repr(state) + repr(game.view(state, 0))
    assert not [card for hand in state.round.deal.hands for card in hand if f"'{card}'" in shown]


def test_a_deal_that_does_not_fit_is_refused(game):
    state = game.start(0)
    good = game.deal(state, random.Random(0))
    for hands in (good.hands[:-1], (good.hands[1], *good.hands[1:])):
        with pytest.raises(ValueError, match="does not fit"):
            game.begin_round(state, Deal(hands, good.board))


def test_the_presets():
    assert {
        key: (p.game.key, dict(p.rules))
        for key, p in PRESETS.items()
        if p.game.key in ("poker", "duel")
    } == {
        "classic": ("poker", {}),
        "quick": ("poker", {"out_at": 4}),
        "holdem": ("poker", {"board": 3}),
        "odds": ("poker", {"order": "odds"}),
        "duel": ("duel", {}),
    }
    assert variant_name(set_up("poker", {"out_at": 4}, 5)) == "Liar’s Poker, Quick"
    with_a_forfeit = set_up("poker", {"out_at": 4, "forfeits": {"out": "Sing"}}, 5)
    assert variant_name(with_a_forfeit) == "Liar’s Poker, Quick"
    assert variant_name(set_up("poker", {"open_rounds": 4}, 5)) == "Liar’s Poker"
    assert variant_name(set_up("duel", {"health": 9}, 2)) == "Liars Duel, house rules"
