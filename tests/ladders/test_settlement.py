from datetime import timedelta

import pytest
from django.utils import timezone

from games import player_actions
from games.jobs import match_events
from games.ladders import settlement
from games.ladders.models import Entry, Member, RatedMatch
from games.matches import officials, turns
from games.matches.models import Event
from games.matches.replay import first_difference
from tests.support import ladders, tables
from tests.support.outbox import plain_text, run_at
from tests.support.times import NOON, at


@pytest.fixture
def ladder(db):
    return ladders.site_ladder()


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_a_table_of_any_size_is_rated_by_place(ladder, seats):
    players = ladders.players(seats)
    ladders.result(ladder, *players)
    even_steps = [1520 - 40 * place / (seats - 1) for place in range(seats)]
    assert ladders.ratings(ladder, *players) == pytest.approx(even_steps)
    ladders.assert_sound(ladder)


@pytest.mark.slow
def test_a_match_that_is_played_out_is_rated_and_a_casual_one_is_not(ladder, ada, bo):
    tables.finish(tables.start(ada, bo))
    match = ladders.start(ladder, ada, bo)
    tables.finish(match)
    ladders.follow_events()
    in_order = [seat.player for seat in match.seats.order_by("place")]
    assert ladders.ratings(ladder, *in_order) == [1520, 1480]


def test_the_ratings_at_settlement_count_and_k_falls_after_30_matches(ladder, ada, bo):
    match = ladders.start(ladder, ada, bo)
    Member.objects.filter(player=ada).update(rating=1400, matches=30)
    Member.objects.filter(player=bo).update(rating=1600, matches=29)
    ladders.end(match, ada, bo)
    ladders.follow_events()
    assert ladders.ratings(ladder, ada, bo) == pytest.approx([1415.195, 1600 - 30.390], abs=0.001)


def test_a_task_that_runs_twice_settles_once(ladder, ada, bo):
    ladders.result(ladder, ada, bo)
    Event.objects.update(due_at=NOON)
    ladders.follow_events()
    ladders.tend(ladder)
    assert (ladders.ratings(ladder, ada, bo), Entry.objects.count()) == ([1520, 1480], 2)


def test_a_lost_task_is_made_up_for_by_the_sweep(ladder, ada, bo):
    ladders.end(ladders.start(ladder, ada, bo, now=NOON), ada, bo, now=NOON)
    assert ladders.ratings(ladder, ada, bo) == [1500, 1500]
    tables.sweep_at(at(seconds=5))
    assert ladders.ratings(ladder, ada, bo) == [1520, 1480]


def test_results_enter_the_ledger_in_the_order_that_they_ended(ladder, ada, bo):
    first, second = (ladders.start(ladder, ada, bo, now=NOON) for _ in range(2))
    ladders.end(first, ada, bo, now=at(minutes=1))
    ladders.end(second, bo, ada, now=at(minutes=2))
    match_events.follow(second.events.latest("pk").pk, at(minutes=2))
    assert list(ladder.matches.order_by("position").values_list("pk", flat=True)) == [
        first.pk,
        second.pk,
    ]


def test_a_backlog_longer_than_a_batch_is_settled_whole(ladder, ada, bo, monkeypatch):
    monkeypatch.setattr(settlement, "_BATCH", 2)
    for _ in range(5):
        ladders.end(ladders.start(ladder, ada, bo), ada, bo)
    settlement.catch_up(ladder.pk, timezone.now())
    assert ladders.member(ladder, ada).matches == 5


def _resign(match, player):
    turns.resign(match.pk, player, timezone.now())


def _never_move(match, player):
    if match.turn_player != player:
        tables.play(match, "1x3")
    tables.let_time_run_out(match)


def _stop_moving(match, player):
    tables.play(match, "1x3", "1x4")
    if match.turn_player != player:
        tables.play(match, "1x5")
    tables.let_time_run_out(match)


def _leave_the_ladder_and_resign(match, player):
    player_actions.leave_ladder(match.rating.ladder_id, player, timezone.now())
    _resign(match, player)


def _delete_the_account(match, player):
    player_actions.delete_account(player, timezone.now())


@pytest.mark.parametrize(
    "walk_out",
    [_resign, _never_move, _stop_moving, _leave_the_ladder_and_resign, _delete_the_account],
)
def test_no_way_of_leaving_costs_less_than_losing(ladder, ada, bo, walk_out):
    match = ladders.start(ladder, ada, bo)
    walk_out(match, bo)
    ladders.follow_events()
    assert ladders.ratings(ladder, ada, bo) == [1520, 1480]
    assert first_difference(match.pk) is None
    ladders.assert_sound(ladder)


def test_whoever_leaves_a_larger_table_first_is_last(ladder, ada, bo, cy):
    match = ladders.start(ladder, ada, bo, cy)
    _resign(match, cy)
    tables.finish(match)
    ladders.follow_events()
    assert ladders.ratings(ladder, cy) == [1480]


def test_a_match_that_is_called_off_is_not_rated(ladder, ada, bo, boss):
    match = ladders.start(ladder, ada, bo)
    officials.call_off(match.pk, boss, "A mistake", timezone.now())
    settlement.catch_up(ladder.pk, timezone.now())
    assert (RatedMatch.objects.get().state, Entry.objects.count()) == ("unplayed", 0)
    ladders.assert_sound(ladder)


def test_the_mail_about_the_end_has_the_new_rating(ladder, ada, bo, mailbox):
    ladders.result(ladder, ada, bo, now=NOON)
    run_at(at(hours=1))
    (to_ada,) = [plain_text(mail) for mail in mailbox.mails if "ada@" in mail["To"]]
    assert "Your rating on Liar’s Poker is now 1520 (+20)." in to_ada


def test_an_event_takes_in_a_few_of_a_backlog_and_the_sweep_the_rest(ladder, ada, bo, monkeypatch):
    monkeypatch.setattr(settlement, "_A_FEW", 2)
    matches = [ladders.end(ladders.start(ladder, ada, bo), ada, bo) for _ in range(5)]
    match_events.follow(matches[-1].events.latest("pk").pk, timezone.now())
    assert Entry.objects.count() == 2 * 2
    tables.sweep_at(timezone.now() + timedelta(seconds=5))
    assert Entry.objects.count() == 2 * 5
