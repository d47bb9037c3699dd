from collections import Counter
from itertools import combinations

import pytest

from games.engine.formats.event import Bye, Format, Table
from games.engine.formats.pairing import is_over, next_tables, swapped, why_not_swap
from games.engine.formats.standings import points_at, standings
from tests.engine.formats.events import (
    line_ups,
    new_event,
    paired,
    played,
    stored,
    with_late_entrant,
    without,
)

# FIDE Handbook C.05, Annex 1, as reprinted at c.w.fox.tripod.com/chess/berger.html.
BERGER = {
    4: """
        1-4 2-3
        4-3 1-2
        2-4 3-1
    """,
    6: """
        1-6 2-5 3-4
        6-4 5-3 1-2
        2-6 3-1 4-5
        6-5 1-4 2-3
        3-6 4-2 5-1
    """,
    8: """
        1-8 2-7 3-6 4-5
        8-5 6-4 7-3 1-2
        2-8 3-1 4-7 5-6
        8-6 7-5 1-4 2-3
        3-8 4-2 5-1 6-7
        8-7 1-6 2-5 3-4
        4-8 5-3 6-2 7-1
    """,
    10: """
        1-10 2-9 3-8 4-7 5-6
        10-6 7-5 8-4 9-3 1-2
        2-10 3-1 4-9 5-8 6-7
        10-7 8-6 9-5 1-4 2-3
        3-10 4-2 5-1 6-9 7-8
        10-8 9-7 1-6 2-5 3-4
        4-10 5-3 6-2 7-1 8-9
        10-9 1-8 2-7 3-6 4-5
        5-10 6-4 7-3 8-2 9-1
    """,
    12: """
        1-12 2-11 3-10 4-9 5-8 6-7
        12-7 8-6 9-5 10-4 11-3 1-2
        2-12 3-1 4-11 5-10 6-9 7-8
        12-8 9-7 10-6 11-5 1-4 2-3
        3-12 4-2 5-1 6-11 7-10 8-9
        12-9 10-8 11-7 1-6 2-5 3-4
        4-12 5-3 6-2 7-1 8-11 9-10
        12-10 11-9 1-8 2-7 3-6 4-5
        5-12 6-4 7-3 8-2 9-1 10-11
        12-11 1-10 2-9 3-8 4-7 5-6
        6-12 7-5 8-4 9-3 10-2 11-1
    """,
}


def published(size):
    return [
        [tuple(map(int, pair.split("-"))) for pair in stage.split()]
        for stage in BERGER[size].strip().splitlines()
    ]


def stages(event):
    return [line_ups(event.tables_in(stage)) for stage in range(1, event.last_stage + 1)]


def games(event):
    return Counter(tuple(sorted(table.players)) for table in event.tables if not table.bye)


@pytest.mark.parametrize("size", BERGER)
def test_an_even_field_follows_the_berger_table(size):
    assert stages(played(new_event(Format.ROUND_ROBIN, size))) == published(size)


@pytest.mark.parametrize("size", BERGER)
def test_in_an_odd_field_whoever_would_meet_the_highest_number_rests_for_nothing(size):
    event = played(new_event(Format.ROUND_ROBIN, size - 1))
    assert stages(event) == [[*rest, (min(top),)] for top, *rest in published(size)]
    assert [row.points for row in standings(event)] == list(range(size - 2, -1, -1))


def test_a_double_swaps_the_last_two_stages_of_its_first_cycle():
    first = published(6)
    second = [[pair[::-1] for pair in stage] for stage in first]
    event = played(new_event(Format.ROUND_ROBIN, 6, cycles=2))
    assert stages(event) == [*first[:3], first[4], first[3], *second]


def test_stages_wait_for_each_other_unless_all_start_at_once():
    assert next_tables(paired(new_event(Format.ROUND_ROBIN, 4))) == []
    event = paired(paired(paired(new_event(Format.ROUND_ROBIN, 4, all_at_once=True))))
    assert stages(event) == published(4)
    assert next_tables(event) == []
    assert not is_over(event)


def test_those_who_have_left_forfeit():
    one, both = next_tables(without(new_event(Format.ROUND_ROBIN, 4), 1, 2, 3))
    assert one == Table(1, (1, 4), (2, 1), frozenset({1}))
    assert both == Table(1, (2, 3), (1, 1), frozenset({2, 3}))
    assert [points_at(both, key) for key in both.players] == [0, 0]


def test_a_late_entrant_takes_the_place_of_the_rest_and_then_plays_what_they_missed():
    event = played(with_late_entrant(played(new_event(Format.ROUND_ROBIN, 5), 2)))
    assert games(event) == Counter(combinations(range(1, 7), 2))
    assert event.last_stage == 7
    assert {table.stage for table in event.tables if table.bye is Bye.REST} == {1, 2, 6, 7}


def test_games_that_a_swap_puts_off_are_played_later():
    event = paired(new_event(Format.ROUND_ROBIN, 4))
    assert why_not_swap(event, 1, 4, 2) is None
    event = played(stored(event, swapped(event, 1, 4, 2), instead_of=event.tables))
    assert stages(event) == [[(1, 2), (4, 3)], [(1, 4), (2, 3)], [(2, 4), (3, 1)]]


@pytest.mark.parametrize(("cycles", "is_refused"), [(1, True), (2, False)])
def test_a_swap_may_not_add_a_meeting(cycles, is_refused):
    event = paired(played(new_event(Format.ROUND_ROBIN, 6, cycles=cycles), 1))
    assert ("more often" in (why_not_swap(event, 2, 2, 6) or "")) is is_refused
