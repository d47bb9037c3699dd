"""Real threads on real connections. CI runs these on SQLite and on PostgreSQL."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from games.lobby import actions as lobby
from games.lobby.errors import NotOpen
from games.matches import due, record, turns
from games.matches.errors import StaleVersion
from games.matches.models import Match
from games.matches.replay import first_difference
from games.rules.errors import Refusal
from tests.support import tables

pytestmark = pytest.mark.django_db(transaction=True)


def race(*actions):
    """Each action's result or refusal. Every read dawdles, so that only a lock keeps them apart."""
    line = threading.Barrier(len(actions))

    def dawdle(execute, *args):
        result = execute(*args)
        time.sleep(0.005)
        return result

    def run(action):
        connection.ensure_connection()
        line.wait()
        try:
            with connection.execute_wrapper(dawdle):
                return action()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def test_of_racing_moves_exactly_one_is_played(ada, bo):
    for _ in range(3):
        match = tables.start(ada, bo)
        codes = ["1xA", "2xK", "3xQ", "2xK"]
        move = partial(turns.move, match.pk, match.turn_player, 1, now=timezone.now())
        results = race(*(partial(move, code) for code in codes))
        assert sorted(type(result).__name__ for result in results) == ["NoneType"] + 3 * [
            "StaleVersion"
        ]
        assert [bid.code for bid in match.rounds.get().bids.all()] == [codes[results.index(None)]]
        assert first_difference(match.pk) is None


@pytest.mark.parametrize("head_start", [-0.02, 0, 0.001, 0.02])
def test_a_move_and_its_timeout_have_one_winner(ada, bo, head_start):
    match = tables.start(ada, bo)
    tables.play(match, "1x3", "1x4")
    late = match.deadline + timedelta(seconds=1)

    def move():
        time.sleep(max(0, -head_start))
        turns.move(match.pk, match.turn_player, 3, "1x5", late)

    def time_out():
        time.sleep(max(0, head_start))
        turns.time_out(match.pk, late)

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
        rows = record.read(match.pk, rounds_from=1)
    assert rows.match.round_number == len(rows.rounds) == 2
    assert sorted(seat.cards for seat in rows.seats) == [2, 3]
