import pytest

from games.engine.formats.event import Format, Terms, TieBreak
from games.engine.formats.terms import (
    DEFAULT_TIEBREAKS,
    InvalidTerms,
    check_field,
    check_terms,
    planned_stages,
)
from tests.engine.formats.events import new_event, played

ROUND_ROBIN, SWISS, KNOCKOUT, DOUBLE = Format


@pytest.mark.parametrize(
    "terms",
    [
        *(Terms(each, tiebreaks=DEFAULT_TIEBREAKS[each]) for each in Format),
        Terms(ROUND_ROBIN, cycles=2, all_at_once=True),
        Terms(SWISS, table_size=8, stages=30),
        Terms(KNOCKOUT, table_size=8),
        Terms(DOUBLE, best_of=7),
    ],
)
def test_sound_terms_are_accepted(terms):
    check_terms(terms)


@pytest.mark.parametrize(
    ("terms", "sentence"),
    [
        (Terms(ROUND_ROBIN, table_size=3), "A round robin is played at tables of two."),
        (Terms(DOUBLE, table_size=4), "A double knockout is played at tables of two."),
        (Terms(SWISS, table_size=9), "seats 2 to 8"),
        (Terms(KNOCKOUT, table_size=1), "seats 2 to 8"),
        (Terms(KNOCKOUT, stages=3), "Only a Swiss"),
        (Terms(SWISS, stages=0), "1 to 30 stages"),
        (Terms(SWISS, stages=31), "1 to 30 stages"),
        (Terms(SWISS, cycles=2), "second cycle"),
        (Terms(ROUND_ROBIN, cycles=3), "one cycle or two"),
        (Terms(SWISS, all_at_once=True), "at once"),
        (Terms(SWISS, best_of=3), "Only a knockout at tables of two"),
        (Terms(KNOCKOUT, table_size=3, best_of=3), "Only a knockout at tables of two"),
        (Terms(KNOCKOUT, best_of=2), "1, 3, 5 or 7"),
        (Terms(KNOCKOUT, tiebreaks=(TieBreak.WINS,)), "no tie-breaks"),
        (Terms(SWISS, tiebreaks=(TieBreak.WINS, TieBreak.WINS)), "only once"),
    ],
)
def test_unsound_terms_are_refused(terms, sentence):
    with pytest.raises(InvalidTerms, match=sentence):
        check_terms(terms)


@pytest.mark.parametrize(
    ("terms", "enough", "refused", "sentence"),
    [
        (Terms(KNOCKOUT), 2, 1, "at least two players"),
        (Terms(ROUND_ROBIN), 64, 65, "at most 64 players"),
        (Terms(SWISS), 1024, 1025, "A Swiss takes at most 1,024 players"),
        (Terms(SWISS, stages=5), 6, 5, "needs at least 6 players"),
    ],
)
def test_the_limits_of_a_field(terms, enough, refused, sentence):
    check_field(terms, enough)
    with pytest.raises(InvalidTerms, match=sentence):
        check_field(terms, refused)


def test_a_swiss_has_enough_stages_to_leave_one_player_unbeaten():
    assert [planned_stages(Terms(SWISS), n) for n in (2, 3, 4, 5, 8, 9)] == [1, 2, 2, 3, 3, 4]


@pytest.mark.parametrize(
    ("format_", "terms"),
    [
        (ROUND_ROBIN, {"cycles": 2}),
        (DOUBLE, {}),
        *((KNOCKOUT, {"table_size": size}) for size in (2, 3, 5, 8)),
    ],
)
def test_an_event_lasts_as_long_as_planned(format_, terms):
    for players in (2, 3, 4, 5, 9, 16, 17):
        event = new_event(format_, players, **terms)
        assert played(event).last_stage == planned_stages(event.terms, players)
