from datetime import timedelta
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.seating import POINTS_A_MEETING, Waiter, draw, range_after


def pool(*ratings, hours=None, apart=(), met=()):
    """Keys count from 0. `hours` is by key, and a pair is in `met` once for each meeting."""

    def paired_with(key, pairs):
        return [one if other == key else other for one, other in pairs if key in (one, other)]

    waiters = []
    for key, rating in enumerate(ratings):
        waited, opponents = timedelta(hours=(hours or {}).get(key, 0)), paired_with(key, met)
        meetings = {other: opponents.count(other) for other in opponents}
        waiters.append(Waiter(key, rating, waited, paired_with(key, apart), meetings))
    return waiters


@pytest.mark.parametrize("nearest", [1480, 1520])
def test_the_nearest_rating_is_chosen(nearest):
    assert draw(pool(1500, 1450, 1560, nearest), 2) == [[0, 3]]


def test_a_later_seat_goes_to_whoever_is_nearest_the_whole_table():
    assert draw(pool(1500, 1520, 1475, 1530), 3) == [[0, 1, 3]]


@pytest.mark.parametrize(("hours", "reach"), [(0, 100), (0.2, 105), (4, 200), (24, 700)])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_range_widens_with_waiting(hours, reach, sign):
    assert draw(pool(1500, 1500 + sign * reach, hours={0: hours}), 2) == [[0, 1]]
    assert draw(pool(1500, 1500 + sign * (reach + 1), hours={0: hours}), 2) == []


def test_the_range_holds_between_the_other_players_too():
    assert draw(pool(1500, 1420, 1580), 3) == []


def test_players_kept_apart_never_share_a_table():
    assert draw(pool(1500, 1500, hours={0: 10_000}, apart=[(0, 1)]), 2) == []
    assert draw(pool(1500, 1500, 1590, apart=[(0, 1)]), 2) == [[0, 2]]


def test_players_kept_apart_are_not_brought_together_by_a_third():
    assert draw(pool(1500, 1501, 1502, 1590, apart=[(1, 2)]), 3) == [[0, 1, 3]]


def test_a_stranger_is_preferred_to_a_nearer_recent_opponent():
    assert draw(pool(1500, 1500, 1750, hours={0: 24}, met=[(0, 1)]), 2) == [[0, 2]]


def test_a_recent_opponent_who_was_passed_over_can_take_a_later_seat():
    assert draw(pool(1500, 1510, 1750, hours={0: 24}, met=[(0, 1)]), 3) == [[0, 2, 1]]


@pytest.mark.parametrize(("meetings", "hours"), [(1, 8), (2, 20)])
def test_recent_opponents_meet_again_only_after_a_wait(meetings, hours):
    met = [(0, 1)] * meetings
    assert draw(pool(1500, 1500, hours={0: hours - 0.1}, met=met), 2) == []
    assert draw(pool(1500, 1500, hours={0: hours}, met=met), 2) == [[0, 1]]


def test_the_longest_wait_is_served_first():
    assert draw(pool(1500, 1501, 1590, hours={2: 1}), 2) == [[2, 1]]


@pytest.mark.parametrize("others", [(1450, 1450), (1500, 1500), (1550, 1550), (1450, 1550)])
@pytest.mark.parametrize("longer", [1, 2])
def test_of_two_equally_near_the_longer_wait_is_chosen(others, longer):
    assert draw(pool(1500, *others, hours={0: 2, longer: 1}), 2) == [[0, longer]]


def test_a_player_with_nobody_in_range_holds_up_nobody():
    assert draw(pool(2500, 1500, 1500, hours={0: 1}), 2) == [[1, 2]]


@pytest.mark.parametrize(("waiting", "sizes"), [(0, []), (3, []), (4, [4]), (11, [4, 4])])
def test_only_full_tables_are_drawn(waiting, sizes):
    assert [len(table) for table in draw(pool(*[1500] * waiting), 4)] == sizes


@st.composite
def pools(draw_from):
    # Round ratings make the ties that a new ladder is full of.
    rating = st.floats(1300, 1700) | st.sampled_from([1450, 1500, 1550])
    size = draw_from(st.integers(2, 20))
    ratings = draw_from(st.lists(rating, min_size=size, max_size=size))
    hours = {key: draw_from(st.integers(0, 12)) for key in range(size)}
    pairs = st.lists(st.sampled_from(list(combinations(range(size), 2))), max_size=size)
    return pool(*ratings, hours=hours, apart=draw_from(pairs), met=draw_from(pairs))


def gap(one, other):
    return abs(one.rating - other.rating) + POINTS_A_MEETING * one.meetings.get(other.key, 0)


@given(pools(), st.integers(2, 8))
def test_tables_are_full_and_in_range_and_seat_nobody_twice(waiters, seats):
    tables = draw(waiters, seats)
    assert len({key for table in tables for key in table}) == seats * len(tables)
    for table in tables:
        assert len(table) == seats
        for one, other in combinations([waiters[key] for key in table], 2):
            assert other.key not in one.kept_apart_from
            assert gap(one, other) <= range_after(waiters[table[0]].waited)


@given(pools(), st.integers(2, 8))
def test_each_seat_goes_to_the_nearest_of_all_who_are_free(waiters, seats):
    free = {waiter.key: waiter for waiter in waiters}
    for table in draw(waiters, seats):
        sitting = [free.pop(table[0])]
        for key in table[1:]:
            ranked = [
                (max(gap(each, other) for each in sitting), -other.waited, other.key)
                for other in free.values()
                if not any(other.key in each.kept_apart_from for each in sitting)
            ]
            assert key == min(ranked)[-1]
            sitting.append(free.pop(key))


@given(pools())
def test_no_two_who_could_play_each_other_are_left_waiting(waiters):
    seated = {key for table in draw(waiters, 2) for key in table}
    for one, other in combinations([each for each in waiters if each.key not in seated], 2):
        reach = range_after(max(one.waited, other.waited))
        assert other.key in one.kept_apart_from or gap(one, other) > reach
