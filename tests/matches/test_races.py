"""Real threads on real connections. CI runs these on SQLite and on PostgreSQL."""

import time
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from games import player_actions
from games.jobs import sweep
from games.lobby import actions as lobby
from games.lobby.errors import NotOpen
from games.matches import agreements, due, heartbeat, record, turns, vacations
from games.matches.errors import StaleVersion
from games.matches.models import ClockCredit, Event, Match, Offer
from games.matches.queries import standing_offer
from games.matches.replay import first_difference
from games.notifications.dispatch import dispatch_some
from games.notifications.models import Message, Notice
from games.notifications.preferences import locked_preferences, preferences_of
from tests.support import tables
from tests.support.races import race
from tests.support.times import NOON, at

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


def test_of_racing_moves_exactly_one_is_played(ada, bo):
    for _ in range(3):
        match = tables.start(ada, bo)
        codes = ["1xA", "2xK", "3xQ", "2xK"]
        move = partial(turns.move, match.pk, match.turn_player, 1, now=timezone.now())
        results = race(*(partial(move, code) for code in codes))
        assert sorted(type(result).__name__ for result in results) == ["MatchView"] + 3 * [
            "StaleVersion"
        ]
        played = [c for c, r in zip(codes, results, strict=True) if not isinstance(r, StaleVersion)]
        assert [bid.code for bid in match.rounds.get().bids.all()] == played
        assert first_difference(match.pk) is None


@pytest.mark.parametrize("head_start", [-0.02, 0, 0.001, 0.02])
def test_a_move_and_its_timeout_have_one_winner(ada, bo, head_start):
    match = tables.start(ada, bo)
    tables.play(match, "1x3", "1x4")
    late = match.deadline + timedelta(seconds=1)
    tables.stay_up_until(late)

    def move():
        time.sleep(max(0, -head_start))
        turns.move(match.pk, match.turn_player, 3, "1x5", late)

    def time_out():
        time.sleep(max(0, head_start))
        tables.time_out(match, late)

    refusal, _ = race(move, time_out)
    match.refresh_from_db()
    outcome = (match.events.get(version=4).kind, match.status, type(refusal))
    assert outcome in [("bid", "playing", type(None)), ("timeout", "finished", StaleVersion)]
    assert (match.version, first_difference(match.pk)) == (4, None)


def test_of_two_joins_for_the_last_seat_one_sits_down(ada, bo, cy):
    for _ in range(3):
        match = tables.open_table(ada)
        results = race(*(partial(lobby.join, match.pk, p, "", timezone.now()) for p in (bo, cy)))
        assert {type(result) for result in results} == {type(None), NotOpen}
        assert {seat.player for seat in match.seats.all()} == {ada, (bo, cy)[results.index(None)]}
        assert match.rounds.count() == 1


def test_two_players_asking_for_a_rematch_at_once_get_the_same_table(ada, bo):
    match = tables.start(ada, bo)
    tables.finish(match)
    one, other = race(*(partial(lobby.rematch, match.pk, p, timezone.now()) for p in (ada, bo)))
    assert one == other
    assert Match.objects.get(pk=one).status == "playing"


def test_sweeps_that_run_together_never_claim_the_same_row(ada, bo):
    due_ids = [tables.start(ada, bo).pk for _ in range(6)]
    later = timezone.now() + timedelta(days=2)
    claim = partial(due.claim, Match.objects.all(), later, timedelta(seconds=30), 2)
    assert sorted(key for keys in race(claim, claim, claim) for key in keys) == sorted(due_ids)


def test_a_read_that_a_move_interrupts_still_shows_one_moment(ada, bo):
    match = tables.start(ada, bo)
    tables.play(match, "1x3")
    interruptions = [partial(tables.play, match, "call")]

    def interrupt(execute, sql, *args):
        if "matches_round" in sql and interruptions:
            race(interruptions.pop())
        return execute(sql, *args)

    with connection.execute_wrapper(interrupt):
        rows = record.read(Match.objects.get(), results_from=1)
    assert rows.match.round_number == len(rows.rounds) == 2
    assert sorted(seat.cards for seat in rows.seats) == [2, 3]


def test_processes_that_wake_together_record_the_gap_once():
    race(*[partial(heartbeat.renew, lambda: NOON)] * 3)
    race(*[partial(heartbeat.renew, lambda: at(hours=8))] * 3)
    assert list(ClockCredit.objects.values_list("starts_at", "ends_at")) == [(NOON, at(hours=8))]


def test_two_timeouts_at_once_start_one_vacation_that_saves_both(ada, bo):
    Player.objects.update(automatic_vacation=True)
    matches = [tables.start(ada, bo, now=NOON) for _ in range(2)]
    for match in matches:
        if match.turn_player != ada:
            tables.play(match, "1x3", now=NOON)
    tables.stay_up_until(at(days=1))
    race(*(partial(tables.time_out, match, at(days=1)) for match in matches))
    assert [tables.deadline(match) for match in matches] == [at(days=9)] * 2
    assert vacations.days_left(ada, at(days=1)) == 23


def test_a_double_tap_starts_one_vacation(ada):
    race(*[partial(vacations.start, ada, 20, NOON)] * 2)
    assert vacations.days_left(ada, NOON) == 10


def test_two_last_agreements_at_once_pause_the_match(ada, bo, cy):
    match = tables.start(ada, bo, cy, now=NOON)
    agreements.propose(match.pk, ada, Offer.Kind.PAUSE, at(days=5), NOON)
    offer = standing_offer(match.pk, NOON)
    race(*(partial(agreements.answer, match.pk, each, offer.pk, True, NOON) for each in (bo, cy)))
    assert tables.deadline(match) == at(days=6)


def test_two_workers_make_one_message_of_a_players_notices(ada, bo, monkeypatch):
    monkeypatch.setattr("games.notifications.dispatch._BATCH", 2)
    for _ in range(4):
        tables.open_table(ada, challenged=[bo], now=NOON)
    tables.sweep_at(at(minutes=2))
    race(*[partial(dispatch_some, at(minutes=2), True)] * 2)
    assert set(Message.objects.get().notices.all()) == set(Notice.objects.all())


def test_deleting_an_account_while_its_notices_go_out_does_not_deadlock(ada, bo):
    tables.open_table(ada, challenged=[bo], now=NOON)
    tables.sweep_at(at(minutes=2))
    preferences_of(bo)

    @transaction.atomic
    def dispatch():
        locked_preferences(bo)
        time.sleep(0.3)
        Notice.objects.filter(player=bo).update(due_at=None)

    def delete():
        time.sleep(0.05)
        player_actions.delete_account(bo, NOON)

    race(dispatch, delete)
    assert not Notice.objects.filter(player=bo, kind="challenge").exists()


def test_a_backlog_of_deadlines_is_shared_out_and_each_is_handled_once(ada, bo, monkeypatch):
    monkeypatch.setattr(sweep, "_BATCH", 2)
    matches = [tables.start(ada, bo, now=NOON) for _ in range(15)]
    tables.sweep_at(at(days=1))
    timeouts = Event.objects.filter(kind="timeout", due_at=None)
    assert sorted(timeouts.values_list("match", flat=True)) == sorted(each.pk for each in matches)
