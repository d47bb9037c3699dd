"""The brackets of 8 and 16 are those of brackets-manager 1.8.2 (github.com/Drarig29)."""

from dataclasses import replace

import pytest

from games.engine.formats.bracket import bracket, goes_on
from games.engine.formats.event import Bye, Format, Table
from games.engine.formats.pairing import (
    is_over,
    knock_on,
    late_table,
    next_tables,
    swapped,
    why_not_swap,
)
from games.engine.formats.standings import standings
from tests.engine.formats.events import (
    at,
    changed,
    corrected,
    decided,
    line_ups,
    new_event,
    order,
    paired,
    played,
    stored,
    with_late_entrant,
    without,
    won_by,
)

SINGLE, DOUBLE = Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT
FIRST_ROUND = {
    8: [(1, 8), (4, 5), (2, 7), (3, 6)],
    16: [(1, 16), (8, 9), (4, 13), (5, 12), (2, 15), (7, 10), (3, 14), (6, 11)],
}
# Each round of the losers' bracket, if the favourites win.
LOSERS = {
    8: [[(8, 5), (7, 6)], [(3, 5), (4, 6)], [(3, 4)], [(2, 3)]],
    16: [
        [(16, 9), (13, 12), (15, 10), (14, 11)],
        [(5, 9), (8, 12), (6, 10), (7, 11)],
        [(5, 8), (6, 7)],
        [(3, 5), (4, 6)],
        [(3, 4)],
        [(2, 3)],
    ],
}


def slots(tables):
    return [table.slot for table in tables]


@pytest.mark.parametrize("size", [8, 16])
def test_the_published_brackets(size):
    event = played(new_event(DOUBLE, size))
    assert line_ups(event.tables_in(1)) == FIRST_ROUND[size]
    assert {t.slot: t.players for t in event.tables if t.slot[0] == "L"} == {
        f"L{round_}.{number}": pair
        for round_, pairs in enumerate(LOSERS[size], 1)
        for number, pair in enumerate(pairs, 1)
    }


@pytest.mark.parametrize("size", [8, 16, 32, 64, 128])
def test_the_first_to_drop_cannot_meet_anyone_that_they_have_beaten(size):
    event = played(new_event(DOUBLE, size), 3)
    met = {frozenset(table.players) for table in event.tables_in(1)}
    assert met.isdisjoint(frozenset(table.players) for table in event.tables_in(3))


def test_the_top_seeds_get_the_byes():
    tables = next_tables(new_event(SINGLE, 6))
    assert line_ups(tables) == [(1,), (4, 5), (2,), (3, 6)]
    assert tables[0] == Table(1, (1,), (1,), bye=Bye.FULL, slot="W1.1")


def test_players_are_ranked_by_how_far_they_got():
    assert order(played(new_event(SINGLE, 7))) == [[1], [2], [3, 4], [5, 6, 7]]
    assert order(played(new_event(DOUBLE, 8))) == [[1], [2], [3], [4], [5, 6], [7, 8]]
    halfway = played(new_event(DOUBLE, 8), 2)
    assert order(halfway) == [[1, 2, 3, 4, 5, 6], [7, 8]]
    assert [row.key for row in standings(halfway) if row.is_out] == [7, 8]


def test_a_champion_who_withdraws_keeps_first_place_and_a_disqualified_one_does_not():
    event = without(played(new_event(SINGLE, 4)), 1)
    assert order(event) == [[1], [2], [3, 4]]
    assert order(changed(event, 1, is_disqualified=True)) == [[2], [3, 4], [1]]


@pytest.mark.parametrize("size", [2, 5])
def test_a_second_final_is_played_only_if_the_unbeaten_player_loses_the_first(size):
    assert played(new_event(DOUBLE, size)).tables[-1].slot == "F1"
    event = played(
        new_event(DOUBLE, size), result=lambda t: won_by(t, 2) if t.slot == "F1" else decided(t)
    )
    assert at(event, "F2").players == (1, 2)
    assert order(event)[:2] == [[1], [2]]
    assert slots(knock_on(event, at(event, "F1"), won_by(at(event, "F1"), 1))) == ["F2"]


def test_a_tie_goes_to_the_higher_seed():
    assert goes_on(new_event(SINGLE, 4), Table(1, (3, 2), (1, 1))) == (2,)


def test_after_a_double_withdrawal_the_next_opponent_gets_a_bye():
    event = played(without(new_event(SINGLE, 4), 2, 3))
    assert at(event, "W1.2").forfeited == {2, 3}
    assert (at(event, "W2.1").players, at(event, "W2.1").bye) == ((1,), Bye.FULL)


def test_a_bye_does_not_crown_someone_who_has_left():
    event = played(without(played(without(new_event(SINGLE, 4), 2, 3), 1), 1))
    assert next_tables(event) == []
    assert goes_on(event, at(event, "W2.1")) == ()


def test_a_forfeit_drops_a_player_to_the_losers_bracket_unless_they_have_left():
    event = played(paired(new_event(DOUBLE, 4)), 0, lambda t: decided(t, forfeited=t.players[:1]))
    assert at(paired(event), "L1.1").players == (1, 2)
    assert at(paired(without(event, 1)), "L1.1").players == (2,)


def test_a_late_entrant_takes_the_lowest_seeds_bye_in_the_first_stage_only():
    event = with_late_entrant(paired(new_event(SINGLE, 6)))
    table = late_table(event, 7)
    assert table == Table(1, (2, 7), slot="W1.3")
    seated = stored(event, [table], instead_of=[at(event, "W1.3")])
    assert order(played(seated, result=lambda t: won_by(t, 7)))[0] == [7]
    assert late_table(played(event, 1), 7) is None
    assert late_table(with_late_entrant(paired(new_event(SINGLE, 4))), 5) is None
    assert late_table(with_late_entrant(paired(new_event(SINGLE, 5, table_size=3))), 6) is None


def test_a_correction_strikes_out_only_what_followed_from_it():
    event = played(new_event(SINGLE, 8))
    before = at(event, "W1.2")
    assert slots(knock_on(event, before, won_by(before, 5))) == ["W2.1", "W3.1"]
    assert knock_on(event, before, decided(before, forfeited=[5])) == []
    assert line_ups(next_tables(corrected(event, before, won_by(before, 5)))) == [(1, 5)]


def test_a_table_taken_back_holds_up_its_refill_and_an_untouched_one_does_not():
    event = paired(played(new_event(SINGLE, 8), 1))
    before = at(event, "W1.2")
    assert next_tables(corrected(event, before, replace(before, places=None))) == []
    assert slots(next_tables(corrected(event, before, won_by(before, 5)))) == ["W2.1"]


def test_a_correction_undoes_a_swap_that_it_touches():
    event = paired(played(new_event(SINGLE, 8), 1))
    event = stored(event, swapped(event, 2, 4, 2), instead_of=event.tables_in(2))
    event = corrected(event, at(event, "W1.2"), won_by(at(event, "W1.2"), 5))
    assert line_ups(next_tables(event)) == [(1, 5), (2, 3)]


def test_swaps_that_would_break_the_bracket_are_refused():
    event = paired(played(new_event(DOUBLE, 8), 1))
    assert why_not_swap(event, 2, 1, 2) is None
    assert "losers’" in why_not_swap(event, 2, 1, 8)
    assert "already gone on" in why_not_swap(played(new_event(SINGLE, 6), 2), 1, 1, 2)


def test_the_drawing_has_the_slots_not_yet_reached():
    (section,) = bracket(played(new_event(SINGLE, 9), 1))
    titles = [column.title for column in section.columns]
    assert titles == ["Round of 16", "Quarter-finals", "Semi-finals", "Final"]
    first, second, third, _ = (column.boxes[0] for column in section.columns)
    assert (first.players, first.sources, first.winner) == ((1, None), ("", ""), 1)
    assert (second.players, second.table, second.winner) == ((1, 8), None, None)
    assert (third.players, third.sources) == ((None, None), ("Winner of W2.1", "Winner of W2.2"))


def test_the_drawing_has_a_second_final_while_one_is_possible():
    def titles(event):
        return {part.title: [column.title for column in part.columns] for part in bracket(event)}

    assert titles(new_event(DOUBLE, 4)) == {
        "Winners’ bracket": ["Winners’ round 1", "Winners’ final"],
        "Losers’ bracket": ["Losers’ round 1", "Losers’ final"],
        "Finals": ["Final", "Second final"],
    }
    assert titles(played(new_event(DOUBLE, 4)))["Finals"] == ["Final"]


def test_larger_tables_are_snake_seeded_and_send_on_their_top_half():
    event = played(new_event(SINGLE, 11, table_size=4))
    assert line_ups(event.tables) == [
        *[(1, 6, 7), (2, 5, 8, 11), (3, 4, 9, 10)],
        *[(1, 4, 5), (2, 3, 6)],
        (1, 2, 3, 4),
    ]
    assert order(event) == [[1], [2], [3], [4], [5, 6], [7, 8, 9, 10, 11]]
    assert [column.title for column in bracket(event)[0].columns] == ["Stage 1", "Stage 2", "Final"]


def test_at_a_larger_table_ties_go_by_seed_but_a_final_may_be_shared():
    event = played(new_event(SINGLE, 8, table_size=4), result=lambda t: decided(t, lambda key: 0))
    assert goes_on(event, event.tables[0]) == (1, 4)
    assert goes_on(event, event.tables[-1]) == (1, 2, 3, 4)
    assert order(event) == [[1, 2, 3, 4], [5, 6, 7, 8]]
    assert is_over(event)


def test_nobody_goes_on_from_a_larger_table_who_forfeited_or_left():
    event = played(new_event(SINGLE, 8, table_size=4), 1)
    assert goes_on(event, decided(event.tables[0], forfeited=[1, 4, 5])) == (8,)
    assert line_ups(next_tables(without(event, 1))) == [(2, 3, 4)]


def test_a_correction_at_a_larger_table_reseats_only_the_tables_that_it_touches():
    event = played(new_event(SINGLE, 16, table_size=4))
    before = event.tables[0]
    assert knock_on(event, before, won_by(before, 8)) == []
    assert line_ups(knock_on(event, before, won_by(before, 9))) == [(1, 4, 5, 8), (1, 2, 3, 4)]
    assert line_ups(next_tables(corrected(event, before, won_by(before, 9)))) == [(1, 4, 5, 9)]


def test_a_correction_that_sends_on_more_players_redraws_the_next_stage():
    event = paired(new_event(SINGLE, 8, table_size=4))
    before = decided(event.tables[0], forfeited=[4, 5, 8])
    event = played(stored(event, [before], instead_of=event.tables[:1]))
    assert line_ups(next_tables(corrected(event, before, decided(before)))) == [(1, 2, 3, 4)]
