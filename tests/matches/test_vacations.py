import pytest

from accounts.models import Player
from games.engine.clocks import DAY
from games.matches import orders, pauses, turns, vacations
from games.matches.errors import InvalidInput
from games.rules.errors import IllegalMove
from tests.support import tables
from tests.support.times import NOON, at


@pytest.fixture
def match(ada, bo):
    return tables.start(ada, bo, now=NOON)


def status_at(match, **since_noon):
    tables.sweep_at(at(**since_noon))
    match.refresh_from_db()
    return match.status


def waiting_for(player, other, now=NOON, **plan):
    match = tables.start(player, other, now=now, **plan)
    if match.turn_player != player:
        tables.play(match, "1x3", now=now)
    return match


@pytest.mark.both_databases
def test_it_stops_the_clock_and_others_see_until_when(match):
    mover, other = tables.in_turn_order(match)
    vacations.start(mover, 5, at(hours=20))
    assert tables.view(match, other).table.on_turn.vacation_end == at(days=5, hours=20)
    assert status_at(match, days=6, seconds=-1) == "playing"
    assert status_at(match, days=6) == "aborted"


def test_it_stops_nobody_elses_clock(match):
    vacations.start(tables.in_turn_order(match)[1], 5, NOON)
    assert status_at(match, days=1) == "aborted"


def test_a_table_may_forbid_it(ada, bo):
    Player.objects.update(automatic_vacation=True)
    match = tables.start(ada, bo, allows_vacation=False, now=NOON)
    assert status_at(match, days=1) == "aborted"
    assert vacations.days_left(ada, at(days=1)) == vacations.days_left(bo, at(days=1)) == 30


def test_moving_anywhere_ends_it_and_the_other_clocks_run_again(ada, bo):
    here, there = waiting_for(ada, bo), waiting_for(ada, bo, game="duel")
    vacations.start(ada, 20, at(hours=12))
    assert status_at(there, days=2) == "playing"
    with pytest.raises(IllegalMove):
        turns.move(here.pk, ada, here.version, "nonsense", at(days=2))
    assert vacations.ends_at(ada, at(days=2)) == at(days=20, hours=12)
    turns.move(here.pk, ada, here.version, "1xA", at(days=2))
    assert vacations.ends_at(ada, at(days=2)) is None
    assert status_at(there, days=2, hours=12, seconds=-1) == "playing"
    assert status_at(there, days=2, hours=12) != "playing"


def test_a_standing_order_does_not_end_it(match):
    _, other = tables.in_turn_order(match)
    orders.set_order(match.pk, other, 1, "", "aces high")
    vacations.start(other, 3, NOON)
    tables.play(match, "1x3", now=NOON)
    orders.carry_out(match, match.seats.all(), at(hours=1))
    assert tables.view(match, other).round.bids[-1].code == "1xA"
    assert vacations.ends_at(other, at(hours=2)) == at(days=3)


def test_switching_it_on_and_off_stretches_nothing(ada):
    for day in range(30):
        vacations.start(ada, 1, at(days=day))
        vacations.end(ada, at(days=day, minutes=1))
    with pytest.raises(InvalidInput, match="taken 30 days"):
        vacations.start(ada, 1, at(days=200))
    assert [vacations.days_left(ada, at(days=day)) for day in (365, 366, 395)] == [0, 1, 30]


def test_days_not_begun_come_back(ada):
    vacations.start(ada, 30, NOON)
    assert vacations.days_left(ada, NOON) == 0
    vacations.end(ada, at(days=2, seconds=1))
    assert vacations.days_left(ada, at(days=3)) == 27


@pytest.mark.parametrize("days", [-1, 0, 31, 10**17])
def test_a_length_outside_the_allowance_is_refused(ada, days):
    with pytest.raises(InvalidInput, match="you have 30 left"):
        vacations.start(ada, days, NOON)


def test_an_automatic_one_lasts_a_week_once_and_leaves_a_day(match):
    Player.objects.update(automatic_vacation=True)
    mover = match.turn_player
    assert status_at(match, days=1) == "playing"
    assert vacations.ends_at(mover, at(days=1)) == at(days=8)
    assert status_at(match, days=9, seconds=-1) == "playing"
    assert status_at(match, days=9) == "aborted"
    assert vacations.days_left(mover, at(days=9)) == 23


def test_a_vacation_by_hand_wins_the_turn_no_second_automatic_one(match):
    Player.objects.update(automatic_vacation=True)
    tables.sweep_at(at(days=1))
    vacations.start(match.turn_player, 1, at(days=8, hours=1))
    assert status_at(match, days=10) == "aborted"


@pytest.mark.parametrize(
    ("ended_by", "cost"), [("the switch", 2), ("moving elsewhere", 2), ("moving", 1)]
)
def test_cutting_an_automatic_one_short_pays_for_the_day_that_it_leaves(ada, bo, ended_by, cost):
    Player.objects.update(automatic_vacation=True)
    saved, other = waiting_for(ada, bo), waiting_for(ada, bo, seconds_per_move=14 * DAY)
    tables.sweep_at(at(days=1))
    if ended_by == "the switch":
        vacations.end(ada, at(days=1, hours=23))
    else:
        tables.play(saved if ended_by == "moving" else other, "1xA", now=at(days=1, hours=23))
    assert vacations.days_left(ada, at(days=3)) == 30 - cost


def test_a_match_against_bots_starts_none(ada):
    Player.objects.update(automatic_vacation=True)
    match = tables.start(ada, bots=["easy"], now=NOON)
    if match.waits_for_bot:
        turns.move_for_seat(match.pk, match.turn, 1, "1x3", NOON)
    assert (status_at(match, days=1), vacations.days_left(ada, at(days=1))) == ("aborted", 30)


def test_its_start_and_its_end_both_wake_the_retiming(ada, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as woken:
        vacations.start(ada, 1, NOON)
        for _ in range(2):
            vacations.end(ada, NOON)
    assert [each.args for each in woken] == [("games.jobs.tasks.retime_matches", (ada.pk,))] * 2


def test_an_automatic_one_takes_only_the_days_that_are_left(match):
    Player.objects.update(automatic_vacation=True)
    vacations.start(match.turn_player, 28, at(days=-100))
    assert status_at(match, days=1) == "playing"
    assert tables.deadline(match) == at(days=1 + 2 + 1)


def test_with_no_days_left_the_timeout_stands(match):
    Player.objects.update(automatic_vacation=True)
    vacations.start(match.turn_player, 30, at(days=-100))
    assert status_at(match, days=1) == "aborted"


@pytest.mark.both_databases
def test_many_matches_share_one_automatic_vacation_and_all_get_their_day(ada, bo):
    Player.objects.update(automatic_vacation=True)
    matches = [waiting_for(ada, bo, at(minutes=late)) for late in (0, 0, 5)]
    long = waiting_for(ada, bo, seconds_per_move=14 * DAY)
    tables.sweep_at(at(days=1))
    assert {tables.deadline(match) for match in matches} == {at(days=9)}
    assert all(status_at(match, days=9) != "playing" for match in matches)
    assert vacations.days_left(ada, at(days=9)) == 23
    # That vacation did not save the long turn, which is still owed one.
    assert status_at(long, days=21) == "playing"
    assert tables.deadline(long) == at(days=29)


def test_a_worker_that_was_down_for_days_still_grants_it(match):
    Player.objects.update(automatic_vacation=True)
    assert status_at(match, days=4) == "playing"
    assert tables.deadline(match) == at(days=12)


def test_retiming_brings_the_stored_deadline_up_to_date(match):
    vacations.start(match.turn_player, 5, NOON)
    pauses.retime_matches(match.turn_player_id, lambda: NOON)
    match.refresh_from_db()
    assert (match.deadline, match.due_at) == (at(days=6), at(days=1))
