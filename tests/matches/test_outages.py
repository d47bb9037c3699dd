from datetime import time

import pytest

from accounts.models import Player
from games import player_actions
from games.jobs import sweep
from games.matches import heartbeat
from games.matches.models import ClockCredit, Heartbeat
from tests.support import tables
from tests.support.times import NOON, at


def beat(**since_noon):
    heartbeat.renew(lambda: at(**since_noon))


def status_after_sweep(match, **since_noon):
    sweep.run(lambda: at(**since_noon))
    match.refresh_from_db()
    return match.status


def test_only_a_gap_of_over_two_seconds_is_recorded(db):
    for seconds in (0, 1, 3, 5.5, 6, 4):
        beat(seconds=seconds)
    assert list(ClockCredit.objects.values_list("reason", "starts_at", "ends_at")) == [
        ("outage", at(seconds=3), at(seconds=5.5))
    ]
    assert Heartbeat.objects.get().at == at(seconds=6)


def test_a_laptop_that_was_shut_for_the_night_costs_nobody_a_second(ada, bo):
    match = tables.start(ada, bo, seconds_per_move=3600, now=NOON)
    tables.stay_up_until(at(minutes=40))
    assert status_after_sweep(match, hours=9) == "playing"  # The worker wakes first.
    tables.time_out(match, at(hours=9))
    beat(hours=9)
    assert status_after_sweep(match, hours=9, seconds=2) == "playing"
    assert tables.deadline(match) == match.deadline == at(hours=9, minutes=20)
    tables.sweep_at(at(hours=9, minutes=19, seconds=59))
    tables.stay_up_until(at(hours=9, minutes=20))
    assert status_after_sweep(match, hours=9, minutes=20) == "aborted"


def test_nobody_times_out_in_the_seconds_before_the_heartbeat_looks_stale(ada, bo):
    match = tables.start(ada, bo, seconds_per_move=10, now=NOON)
    beat(seconds=8)
    assert status_after_sweep(match, seconds=11) == "playing"
    beat(seconds=60)
    assert tables.deadline(match) == at(seconds=62)


def test_a_deadline_that_falls_within_a_quick_restart_is_put_off(ada, bo):
    match = tables.start(ada, bo, seconds_per_move=10, now=NOON)
    beat(seconds=7)
    beat(seconds=11)
    assert status_after_sweep(match, seconds=11) == "playing"
    assert tables.deadline(match) == at(seconds=14)


def test_a_site_that_has_never_served_times_nobody_out(ada, bo):
    match = tables.start(ada, bo, now=NOON)
    assert status_after_sweep(match, days=9) == "playing"


def test_whoever_was_late_before_the_outage_times_out_after_it(ada, bo):
    match = tables.start(ada, bo, seconds_per_move=10, now=NOON)
    beat(seconds=11)
    assert status_after_sweep(match, seconds=59) == "playing"
    beat(seconds=60)
    assert status_after_sweep(match, seconds=60) == "aborted"


@pytest.mark.parametrize(
    ("change", "next_turn"),
    [
        ({"time_zone": "Pacific/Auckland"}, 20),
        ({"quiet_from": None, "quiet_until": None}, 12),
        ({"quiet_until": time(3)}, 17),
    ],
)
def test_changing_zone_or_hours_moves_only_later_deadlines(ada, bo, change, next_turn):
    Player.objects.update(quiet_from=time(22), quiet_until=time(8))
    match = tables.start(*Player.objects.all(), seconds_per_move=12 * 3600, now=NOON)
    Player.objects.update(**change)
    tables.time_out(match, at(hours=1))
    assert tables.deadline(match) == at(hours=22)
    tables.play(match, "1x3", now=NOON)
    assert tables.deadline(match) == at(hours=next_turn)


def test_weekends_are_in_the_zone_that_the_host_had_as_the_turn_began(ada, bo):
    Player.objects.filter(pk=ada.pk).update(time_zone="Asia/Tokyo")
    match = tables.start(ada, bo, pauses_weekends=True, now=at(hours=4))
    Player.objects.update(time_zone="UTC")
    assert tables.deadline(match) == at(hours=28 + 48)


def test_weekends_stay_where_they_were_if_the_host_deletes_their_account(ada, bo, cy):
    Player.objects.filter(pk=ada.pk).update(time_zone="Asia/Tokyo")
    match = tables.start(ada, bo, cy, pauses_weekends=True, now=NOON)
    player_actions.delete_account(ada, at(hours=4))
    assert tables.deadline(match) == at(hours=28 + 48)
