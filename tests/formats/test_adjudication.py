import pytest

from games.formats.adjudication import Position, adjudicate, stallers


def position(key, lead=0, place=None, seconds=100, turns=10, waiting=None):
    return Position(key, key, lead, place, seconds, turns, waiting)


@pytest.mark.parametrize(
    ("clock", "is_stalling"),
    [
        ({"seconds": 200}, False),
        ({"seconds": 201}, True),
        ({"waiting": 120}, False),
        ({"waiting": 121}, True),
        ({"seconds": 201, "waiting": 1}, True),
        ({"seconds": 0, "turns": 0, "waiting": 21}, True),
    ],
)
def test_a_staller_takes_over_twice_as_long_a_move(clock, is_stalling):
    assert stallers([position(1, **clock), position(2)]) == ({1} if is_stalling else set())


def test_whoever_never_makes_the_first_move_is_stalling():
    unmoved = {"seconds": 0, "turns": 0}
    assert stallers([position(1, waiting=5, **unmoved), position(2, **unmoved)]) == {1}


def test_the_moves_of_all_the_others_are_pooled_even_of_those_who_are_out():
    slow_but_out = position(3, place=3, seconds=100, turns=1)
    assert stallers([position(1, seconds=360), position(2), slow_but_out]) == set()
    assert stallers([position(1, seconds=370), position(2), slow_but_out]) == {1}


def test_places_go_by_lead_with_stallers_last_of_those_still_in():
    positions = [
        position(1, lead=9, seconds=900),
        position(2, lead=3),
        position(3, lead=3),
        position(4, lead=5),
        position(5, lead=7, place=5),
    ]
    assert adjudicate(positions, ties_by_seed=False) == {4: 1, 2: 2, 3: 2, 1: 4, 5: 5}
    assert adjudicate(positions, ties_by_seed=True) == {4: 1, 2: 2, 3: 3, 1: 4, 5: 5}
