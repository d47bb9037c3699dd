from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from games.engine.formats import swiss_pairs
from games.engine.formats.event import Bye, Format, Table
from games.engine.formats.pairing import is_over, is_rematch, next_tables, swapped, why_not_swap
from games.engine.formats.standings import standings
from games.engine.formats.tables import meetings
from tests.engine.formats.events import (
    changed,
    decided,
    line_ups,
    new_event,
    paired,
    played,
    with_late_entrant,
    without,
)


def swiss(players, **terms):
    return new_event(Format.SWISS, players, **terms)


def at_random(dice):
    return lambda table: decided(table, lambda key: dice.randrange(4))


def repeat_counter(event):
    met = meetings(event.tables)
    byes = [table.players for table in event.tables if table.bye is Bye.FULL]
    return lambda keys: byes.count(keys) + sum(met[a][b] for a, b in combinations(keys, 2))


def fewest_repeats(keys, sizes, repeats):
    """By trying every seating."""

    @cache
    def fewest(keys, sizes):
        if not keys:
            return 0
        return min(
            repeats((keys[0], *others))
            + fewest(tuple(k for k in keys[1:] if k not in others), sizes[:i] + sizes[i + 1 :])
            for i in map(sizes.index, set(sizes))
            for others in combinations(keys[1:], sizes[i] - 1)
        )

    return fewest(tuple(keys), tuple(sizes))


def test_the_top_half_of_each_score_meets_the_bottom_half():
    event = played(swiss(8), 2)
    assert line_ups(event.tables_in(1)) == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert line_ups(event.tables_in(2)) == [(1, 3), (2, 4), (5, 7), (6, 8)]


def test_the_last_of_an_odd_score_meets_the_first_of_the_next():
    assert line_ups(next_tables(played(swiss(6), 1))) == [(1, 2), (3, 4), (5, 6)]


@pytest.mark.parametrize("seed", range(5))
def test_the_bye_goes_to_the_lowest_placed_who_has_not_had_one(seed):
    event, had = swiss(21, stages=6), set()
    for _ in range(6):
        due = next(row.key for row in reversed(standings(event)) if row.key not in had)
        event = played(event, 1, at_random(Random(seed)))
        assert (event.tables[-1].players, event.tables[-1].bye) == ((due,), Bye.FULL)
        had.add(due)


@pytest.mark.slow
@pytest.mark.parametrize("table_size", [2, 3, 4])
@pytest.mark.parametrize("players", range(3, 11))
def test_no_seating_has_fewer_rematches_and_second_byes(players, table_size):
    for seed in range(8 if table_size == 2 else 1):
        dice, event = Random(seed), swiss(players, stages=players - 1, table_size=table_size)
        while tables := line_ups(next_tables(event)):
            repeats = repeat_counter(event)
            fewest = fewest_repeats(event.active, map(len, tables), repeats)
            assert sum(map(repeats, tables)) == fewest
            event = played(event, 1, at_random(dice))
            if dice.random() < 0.2:
                event = without(event, dice.choice(event.active))


def test_a_large_field_looks_past_the_neighbours_when_they_are_all_old_opponents():
    met = [dict.fromkeys(set(range(1, 400)) - {100}, 1), *({0: 1} for _ in range(399))]
    met[100] = {}
    assert [0, 100] in swiss_pairs.draw([0] * 400, met, {})


def test_a_requested_bye_is_worth_half_and_the_absent_get_no_table():
    event = without(changed(swiss(5), 2, requested_byes=frozenset({1})), 3)
    assert [(table.players, table.bye) for table in next_tables(event)] == [
        ((1, 4), None),
        ((5,), Bye.FULL),
        ((2,), Bye.REQUESTED),
    ]
    points = {row.key: row.points for row in standings(played(event, 1))}
    assert points == {1: 1, 2: 0.5, 3: 0, 4: 0, 5: 1}


def test_a_late_entrant_joins_the_next_stage():
    assert (4, 5) in line_ups(next_tables(without(with_late_entrant(played(swiss(4), 1)), 3)))


def test_it_ends_early_with_one_player_left():
    event = played(swiss(4, stages=3), 1)
    assert not is_over(without(event, 1, 2))
    assert is_over(without(event, 1, 2, 3))


def test_larger_tables_take_a_player_from_each_slice_of_the_field():
    tables = next_tables(swiss(11, table_size=4))
    assert line_ups(tables) == [(1, 4, 7, 10), (2, 5, 8, 11), (3, 6, 9)]


def test_larger_tables_keep_scores_together_while_parting_old_opponents():
    event = played(swiss(64, table_size=4), 1)
    points = {row.key: row.points for row in standings(event)}
    for table in next_tables(event):
        assert len({points[key] for key in table.players}) == 1
        assert not is_rematch(event, table)


def test_a_swap_exchanges_two_seats_and_may_move_the_bye():
    event = paired(swiss(5))
    assert swapped(event, 1, 5, 1) == (Table(1, (1,), (1,), bye=Bye.FULL), Table(1, (5, 3)))


def test_a_rematch_is_a_meeting_in_an_earlier_stage():
    event = played(swiss(4), 1)
    assert is_rematch(event, Table(2, (3, 1)))
    assert not is_rematch(event, Table(2, (1, 2)))
    assert not is_rematch(event, event.tables[0])


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (1, 9, "must have a table"),
        (2, 5, "different tables"),
        (2, 8, "asked for"),
        (2, 1, "has its result"),
        (2, 3, "has left"),
    ],
)
def test_swaps_that_are_refused(one, other, reason):
    event = without(paired(changed(swiss(8), 8, requested_byes=frozenset({1}))), 3)
    event = replace(event, tables=(decided(event.tables[0]), *event.tables[1:]))
    assert why_not_swap(event, 1, 2, 7) is None
    assert reason in why_not_swap(event, 1, one, other)
