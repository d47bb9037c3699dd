import pytest

from accounts import relations
from games import player_actions
from games.engine.clocks import DAY
from games.jobs import ladder_maintenance, sweep
from games.ladders import members, seeks
from games.ladders.models import Member, Seek
from games.matches import vacations
from games.matches.errors import InvalidInput
from games.matches.models import Match
from tests.support import ladders, tables
from tests.support.times import NOON, at


@pytest.fixture
def ladder(db):
    return ladders.site_ladder()


def ask(ladder, *players, wanted=1, seats=2, clock=DAY, now=NOON):
    for player in players:
        seeks.keep_going(ladder.pk, player, wanted, seats, clock, now)


def going():
    matches = Match.objects.filter(status="playing")
    return sorted(sorted(seat.player.username for seat in each.seats.all()) for each in matches)


def rate(**ratings):
    for name, rating in ratings.items():
        Member.objects.filter(player__username=name).update(rating=rating)


def test_the_job_seats_the_nearest_in_rating(ladder, ada, bo, cy, dee):
    ask(ladder, ada, bo, cy, dee)
    rate(ada=1500, bo=1580, cy=1510, dee=1590)
    tables.stay_up_until(NOON)
    sweep.tend_ladders(lambda: NOON)
    assert going() == [["ada", "cy"], ["bo", "dee"]]
    assert set(Match.objects.values_list("rated", "drawn")) == {(True, True)}


def test_the_range_widens_as_they_wait(ladder, ada, bo):
    ask(ladder, ada, bo)
    rate(ada=1400, bo=1600)
    for hours in (0, 3.9):
        ladders.tend(ladder, at(hours=hours))
        assert going() == []
    ladders.tend(ladder, at(hours=4))
    assert going() == [["ada", "bo"]]


def test_as_many_as_asked_are_kept_going_against_different_people(ladder, ada, bo, cy, dee):
    ask(ladder, ada, bo, cy, dee, wanted=2)
    for second in range(4):
        ladders.tend(ladder, at(seconds=second))
    assert len(going()) == len(set(map(tuple, going()))) == 4
    match = Match.objects.first()
    ladders.end(match, *tables.in_turn_order(match), now=at(minutes=1))
    ladders.tend(ladder, at(minutes=2))
    assert len(going()) == 3, "The two who are free have only just met."
    ladders.tend(ladder, at(hours=12))
    assert len(going()) == 4


def test_only_those_who_want_the_same_table_meet(ladder):
    *four, slow = ladders.players(5)
    ask(ladder, slow, seats=4, clock=3 * DAY)
    ask(ladder, *four[:3], seats=4)
    ladders.tend(ladder, NOON)
    assert going() == []
    ask(ladder, four[3], seats=4)
    ladders.tend(ladder, NOON)
    assert going() == [["p00", "p01", "p02", "p03"]]


@pytest.mark.parametrize(
    "hinder",
    [
        lambda ladder, ada, bo: relations.add(bo, "block", ada),
        lambda ladder, ada, bo: vacations.start(bo, 20, NOON),
        lambda ladder, ada, bo: player_actions.suspend(bo, 30, ada, "Rude", NOON),
        lambda ladder, ada, bo: members.leave(ladder.pk, bo, NOON),
        lambda ladder, ada, bo: seeks.stop(ladder.pk, bo),
        lambda ladder, ada, bo: player_actions.delete_account(bo, NOON),
    ],
    ids=["block", "vacation", "suspension", "leaving", "stopping", "deletion"],
)
def test_no_wait_overcomes(ladder, ada, bo, hinder):
    ask(ladder, ada, bo)
    hinder(ladder, ada, bo)
    for days in (0, 10):
        ladders.tend(ladder, at(days=days))
    assert going() == []


def test_matches_are_drawn_again_after_a_vacation(ladder, ada, bo):
    ask(ladder, ada, bo)
    vacations.start(bo, 2, NOON)
    ladders.tend(ladder, at(days=2, seconds=1))
    assert going() == [["ada", "bo"]]


def test_a_clubs_rest_holds_for_drawn_tables_too(ada, bo, boss):
    ladder = ladders.club(boss, rest_days=5, now=NOON)
    ladders.result(ladder, ada, bo, now=NOON)
    ask(ladder, ada, bo)
    for days in (0, 4):
        ladders.tend(ladder, at(days=days))
    assert going() == []
    ladders.tend(ladder, at(days=5))
    assert going() == [["ada", "bo"]]


def lose_on_time(ladder, late, other, now):
    match = ladders.start(ladder, late, other, now=now)
    if match.turn_player != late:
        tables.play(match, "1x3", now=now)
    tables.let_time_run_out(match)


def test_two_timeouts_running_stop_it_until_they_ask_again(ladder, ada, bo, cy):
    ask(ladder, ada)
    for days in (0, 2):
        lose_on_time(ladder, ada, bo, at(days=days))
    ask(ladder, cy, now=at(days=4))
    for days in (4, 5):
        ladders.tend(ladder, at(days=days))
    assert going() == []
    (told,) = ladders.news(ada)
    assert "You ran out of time twice in a row" in told
    ask(ladder, ada, now=at(days=5))
    ladders.tend(ladder, at(days=5))
    assert going() == [["ada", "cy"]]


@pytest.mark.parametrize(("moves", "is_stopped"), [(["1x3", "1x4"], False), ([], True)])
def test_a_match_between_two_timeouts_keeps_it_going_if_they_moved_in_it(
    ladder, ada, bo, moves, is_stopped
):
    ask(ladder, ada)
    lose_on_time(ladder, ada, bo, NOON)
    between = ladders.start(ladder, ada, bo, now=at(days=2))
    tables.play(between, *moves, now=at(days=2))
    ladders.end(between, ada, bo, now=at(days=2))
    lose_on_time(ladder, ada, bo, at(days=3))
    ladders.tend(ladder, at(days=5))
    assert Seek.objects.get().is_stopped == is_stopped


@pytest.mark.parametrize("wish", [{"wanted": 0}, {"wanted": 11}, {"seats": 3}, {"clock": 60}])
def test_a_wish_beyond_what_is_offered_is_refused(ladder, ada, wish):
    with pytest.raises(InvalidInput, match=r"1 to 10|matches of that size and clock"):
        ask(ladder, ada, **wish)


def test_nothing_is_drawn_while_the_site_is_down(ladder, ada, bo):
    ask(ladder, ada, bo)
    tables.stay_up_until(NOON)
    ladder_maintenance.tend(ladder.pk, at(hours=1))
    assert going() == []


def test_a_wish_made_while_the_job_runs_is_not_put_off(ladder, ada, monkeypatch):
    monkeypatch.setattr(ladder_maintenance, "draw_tables", lambda *_: ask(ladder, ada) or 0)
    ladders.tend(ladder, NOON)
    assert ladder.due_at == NOON
