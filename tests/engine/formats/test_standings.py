import pytest

from games.engine.formats.event import Bye, Format, Table, TieBreak
from games.engine.formats.standings import explain, points_at, standings
from games.engine.formats.tables import bye
from tests.engine.formats.events import changed, new_event, order, paired, played, without

DIRECT = (TieBreak.DIRECT_ENCOUNTER,)


def wins(*pairs):
    """One to a stage, the winner first."""
    return [Table(stage, pair, (1, 2)) for stage, pair in enumerate(pairs, 1)]


def values(event, key, tiebreak):
    (working,) = (each for each in explain(event, key) if each.tiebreak is tiebreak)
    return [part.value for part in working.parts]


def test_a_larger_table_gives_the_share_of_opponents_finished_above():
    table = Table(1, (1, 2, 3, 4, 5), (1, 2, 2, 4, 4), frozenset({4, 5}))
    assert [points_at(table, key) for key in table.players] == [1, 0.625, 0.625, 0, 0]


def test_a_stage_at_a_larger_table_counts_the_mean_over_its_opponents():
    event = new_event(Format.SWISS, 3, [Table(1, (1, 2, 3), (1, 2, 3))], table_size=3)
    assert values(event, 2, TieBreak.BUCHHOLZ) == [0.5]
    assert values(event, 1, TieBreak.SONNEBORN_BERGER) == [0.25]
    assert values(event, 1, TieBreak.WINS) == [1]
    assert values(event, 2, TieBreak.WINS) == []


def test_equal_points_are_equal_where_floats_would_differ():
    tenth = Table(1, (1, 3, 4, 5, 6, 7), (5, 5, 1, 1, 1, 1))
    three_tenths = Table(1, (2, 8, 9, 10, 11, 12), (4, 4, 6, 1, 1, 1))
    fifth = Table(2, (1, 2, 3, 4, 5, 6), (5, 6, 1, 1, 1, 1))
    event = new_event(Format.SWISS, 12, [tenth, three_tenths, fifth], table_size=6, tiebreaks=())
    assert [1, 2, 8] in order(event)


def test_a_table_still_being_played_counts_for_nothing():
    event = played(new_event(Format.SWISS, 8), 2)
    assert standings(paired(event)) == standings(event)


def test_a_missed_stage_is_worth_half_to_opponents_only_if_no_later_one_was_taken_up():
    tables = [Table(1, (1, 2), (1, 2)), bye(2, 1, Bye.FULL)]
    assert values(new_event(Format.SWISS, 3, tables), 1, TieBreak.BUCHHOLZ)[0] == 0.5
    for third, worth in [
        (Table(3, (2, 3)), 0),
        (Table(3, (2, 3), (2, 1)), 0),
        (Table(3, (2, 3), (2, 1), frozenset({2})), 0.5),
    ]:
        event = new_event(Format.SWISS, 3, [*tables, third])
        assert values(event, 1, TieBreak.BUCHHOLZ)[0] == worth


def test_direct_encounter_is_applied_again_to_those_still_tied():
    among_the_tied = [(1, 3), (1, 4), (2, 1), (2, 4), (3, 2), (4, 3)]
    tables = wins(*among_the_tied, (3, 5), (4, 5))
    event = new_event(Format.ROUND_ROBIN, 5, tables, tiebreaks=DIRECT)
    assert order(event) == [[2], [1], [4], [3], [5]]
    assert [row.tiebreaks[DIRECT[0]] for row in standings(event)] == [2, 2, 1, 1, 0]


def test_direct_encounter_ranks_a_leader_whom_the_missing_games_could_not_catch():
    tables = wins((3, 1), (3, 2), (1, 4), (1, 5), (2, 4), (2, 5))
    assert order(new_event(Format.SWISS, 5, tables, tiebreaks=DIRECT))[:2] == [[3], [1, 2]]


def test_the_deciding_tiebreak_is_the_last_that_parted_a_player_from_anyone():
    tables = [*wins((1, 4), (2, 5), (5, 6)), Table(4, (3, 6), (1, 1)), Table(5, (3, 4), (1, 1))]
    tiebreaks = (TieBreak.WINS, TieBreak.BUCHHOLZ)
    rows = standings(new_event(Format.ROUND_ROBIN, 7, tables, tiebreaks=tiebreaks))
    deciders = {row.key: row.decided_by for row in rows}
    assert [deciders[key] for key in (1, 3, 7)] == [TieBreak.BUCHHOLZ, TieBreak.WINS, None]
    assert next(row.parted_by for row in rows if row.key == 1) == tiebreaks


@pytest.mark.parametrize("format_", [Format.SWISS, Format.ROUND_ROBIN])
def test_the_withdrawn_keep_their_place_and_the_disqualified_go_last(format_):
    event = played(new_event(format_, 4, stages=3 if format_ is Format.SWISS else None))
    assert order(without(event, 1)) == [[1], [2], [3], [4]]
    assert order(changed(event, 1, has_left=True, is_disqualified=True)) == [[2], [3], [4], [1]]
