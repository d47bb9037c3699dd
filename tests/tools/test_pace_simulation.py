import random

from games.rules.catalogue import set_up
from tests.support.rigged import dealt, played
from tools.pace import visits
from tools.pace.poker_player import choose
from tools.pace.simulation import Played, play, play_matches

POKER = set_up("poker", {}, 2)
QUICK = set_up("poker", {"out_at": 4}, 2)


def choices(state):
    view = POKER.view(state, state.turn)
    return [choose(POKER, view, random.Random(seed)) for seed in range(100)]


def test_the_player_mostly_bids_what_it_holds_and_not_always_the_cheapest():
    opening = choices(dealt(POKER, "KS KH", "3C 4C"))
    assert {"1xK", "2xK"} < set(opening)
    assert 5 < sum(move[-1] != "K" for move in opening) < 30


def test_the_player_calls_what_it_doubts_and_never_what_it_holds():
    state = dealt(POKER, "3S 4C", "KH 2D")
    assert set(choices(played(POKER, state, "3xK").state)) == {"call"}
    assert "call" not in choices(played(POKER, state, "2xK").state)


def test_a_seed_gives_the_same_matches():
    first, again, other = (play_matches(QUICK, 5, seed) for seed in "aab")
    assert first == again != other


def test_a_caller_who_opens_the_next_round_is_not_waited_for():
    def bid_the_most_and_call(game, view, rng):
        return game.legal_moves(view)[-1]

    # Each bidder loses, so the caller opens: three rounds of two moves, two of them on the spot.
    match = play(QUICK, [bid_the_most_and_call] * 2, 0, random.Random(0))
    assert match == Played(moves=6, waited_for=(0, 1, 0, 1), places=(2, 1))


def test_each_turn_waits_for_its_players_next_visit():
    one, other = (visits.Person([1], random.Random(0)) for _ in range(2))
    one.visits_on, other.visits_on = lambda day: [24 * day + 9], lambda day: [24 * day + 20]
    match = Played(moves=9, waited_for=(0, 1, 0), places=(1, 2))
    assert visits.ends_at(match, [one, other], start=8) == 24 + 9
    assert visits.ends_at(match, [other, one], start=8) == 24 + 20
