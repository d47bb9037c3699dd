import pytest

from games.engine.clocks import DAY
from games.engine.formats.adjudication import Position, adjudicate, stallers

CLOCK = 100
UNMOVED = {"seconds": 0, "turns": 0}


def position(key, lead=0, place=None, seconds=100, turns=10, waiting=None):
    return Position(key, key, lead, place, seconds, turns, waiting)


def places(*positions, clock=CLOCK):
    return adjudicate(positions, clock, ties_by_seed=False)


@pytest.mark.parametrize(
    ("taken", "clock", "is_stalling"),
    [
        ({"seconds": 200}, 100, False),
        ({"seconds": 201}, 100, True),
        ({"seconds": 201}, 101, True),
        ({"seconds": 201}, 102, False),
        ({"waiting": 120}, 100, False),
        ({"waiting": 121}, 100, True),
        ({"seconds": 201, "waiting": 1}, 100, True),
    ],
)
def test_a_staller_takes_over_twice_as_long_and_a_whole_clock_more(taken, clock, is_stalling):
    assert stallers([position(1, **taken), position(2)], clock) == ({1} if is_stalling else set())


def test_ten_seconds_against_two_is_not_stalling_with_a_day_a_move():
    assert places(position(1, 6, seconds=100), position(2, 5, seconds=20), clock=DAY) == {
        1: 1,
        2: 2,
    }


@pytest.mark.parametrize(("waiting", "expected"), [(49, {1: 2, 2: 1}), (50, {1: 1, 2: 2})])
def test_half_a_clock_with_no_move_comes_before_the_lead(waiting, expected):
    mover = position(1, lead=2, seconds=900, turns=1)
    assert places(mover, position(2, lead=3, waiting=waiting, **UNMOVED)) == expected


def test_somebody_whose_first_turn_has_just_begun_does_not_beat_a_slow_opener():
    opener = position(1, seconds=900, turns=1)
    assert places(opener, position(2, waiting=5, **UNMOVED)) == {1: 1, 2: 1}


def test_an_opener_who_never_moves_is_behind_somebody_who_never_had_the_turn():
    assert places(position(1, waiting=50, **UNMOVED), position(2, **UNMOVED)) == {1: 2, 2: 1}


def test_a_staller_is_put_behind_those_who_moved_and_no_further():
    staller, mover = position(1, lead=9, seconds=900), position(2, lead=5)
    no_turn_yet, absent = position(3, 4, **UNMOVED), position(4, 7, waiting=50, **UNMOVED)
    assert places(staller, mover, no_turn_yet, absent) == {2: 1, 1: 2, 3: 3, 4: 4}


def test_the_moves_of_all_the_others_are_pooled_even_of_those_who_are_out():
    slow_but_out = position(3, place=3, seconds=100, turns=1)
    assert stallers([position(1, seconds=360), position(2), slow_but_out], CLOCK) == set()
    assert stallers([position(1, seconds=370), position(2), slow_but_out], CLOCK) == {1}


def test_places_go_by_lead_and_those_who_are_out_keep_theirs():
    positions = [
        position(1, lead=9, seconds=900),
        position(2, lead=3),
        position(3, lead=3),
        position(4, lead=5),
        position(5, lead=7, place=5),
    ]
    assert places(*positions) == {4: 1, 2: 2, 3: 2, 1: 4, 5: 5}
    assert adjudicate(positions, CLOCK, ties_by_seed=True) == {4: 1, 2: 2, 3: 3, 1: 4, 5: 5}
