"""Real threads on real connections. CI runs these on SQLite and on PostgreSQL."""

from functools import partial

import pytest
from django.utils import timezone

from games.jobs import ladder_maintenance, match_events
from games.ladders import bulk, rulings, seeks, settlement
from games.ladders.models import Entry, Season
from games.lobby import actions as lobby
from games.lobby.drawing import draw_tables
from games.matches import turns
from games.matches.errors import Forbidden, TooMany
from games.matches.models import Match
from tests.support import ladders, tables
from tests.support.races import die_at_each_write, race
from tests.support.times import NOON, at

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


@pytest.mark.slow
def test_matches_that_share_players_end_at_once_and_each_counts_once(ada, bo, cy, dee):
    ladder = ladders.site_ladder()
    # A ring, both ways round, which would deadlock locks taken player by player.
    pairs = [(ada, bo), (bo, cy), (cy, dee), (dee, ada), (bo, ada), (ada, dee)]
    matches = [ladders.start(ladder, *pair) for pair in pairs]

    def lose_and_settle(match, loser):
        turns.resign(match.pk, loser, timezone.now())
        match_events.follow(match.events.latest("pk").pk, timezone.now())

    ends = [partial(lose_and_settle, m, pair[1]) for m, pair in zip(matches, pairs, strict=True)]
    assert race(*ends, partial(ladder_maintenance.tend, ladder.pk, timezone.now())) == [None] * 7
    assert [ladders.member(ladder, each).matches for each in (ada, bo, cy, dee)] == [4, 3, 2, 3]
    assert sum(ladders.ratings(ladder, ada, bo, cy, dee)) == pytest.approx(6000)
    ladders.assert_sound(ladder)


def test_one_task_on_four_workers_at_once_settles_once(ada, bo):
    ladder = ladders.site_ladder()
    match = ladders.end(ladders.start(ladder, ada, bo), ada, bo)
    race(*[partial(match_events.follow, match.events.latest("pk").pk, timezone.now())] * 4)
    assert (ladders.ratings(ladder, ada, bo), Entry.objects.count()) == ([1520, 1480], 2)


def test_a_worker_that_dies_at_any_write_settles_all_or_nothing(ada, bo):
    ladder = ladders.site_ladder()
    match = ladders.end(ladders.start(ladder, ada, bo), ada, bo)
    follow = partial(match_events.follow, match.events.latest("pk").pk, timezone.now())
    seen = [ladders.ratings(ladder, ada, bo) for _ in die_at_each_write(follow)]
    assert len(seen) > 5
    assert all(each in ([1500, 1500], [1520, 1480]) for each in seen)
    assert ladders.ratings(ladder, ada, bo) == [1520, 1480]
    ladders.assert_sound(ladder)


def test_a_worker_that_dies_in_a_replay_or_a_seasons_end_loses_nothing(
    ada, bo, cy, boss, monkeypatch
):
    monkeypatch.setattr(bulk, "ROWS_A_TRANSACTION", 2)
    ladder = ladders.club(boss, now=NOON, season_ends_at=at(days=1))
    first, *_ = [
        ladders.result(ladder, *pair, now=NOON) for pair in ((ada, bo), (bo, cy), (cy, ada))
    ]
    rulings.void(ladder.pk, first.pk, boss, "Shared hands", NOON)
    deaths = list(die_at_each_write(partial(ladder_maintenance.tend, ladder.pk, at(days=2))))
    assert len(deaths) > 5
    assert [line.matches for line in Season.objects.get().standings.order_by("member")] == [1, 1, 2]
    assert [len(ladders.news(player)) for player in (ada, bo, cy)] == [3, 3, 1]
    ladders.assert_sound(ladder)


def test_rulings_replays_and_new_results_at_once_leave_a_sound_ledger(ada, bo, cy, boss):
    ladder, now = ladders.club(boss), timezone.now()
    old = [ladders.result(ladder, *pair) for pair in ((ada, bo), (bo, cy), (cy, ada))]
    ladders.end(ladders.start(ladder, ada, cy), ada, cy)

    def void_and_tend(match):
        rulings.void(ladder.pk, match.pk, boss, "Shared hands", now)
        ladder_maintenance.tend(ladder.pk, now)

    race(
        *(partial(void_and_tend, match) for match in old[:2]),
        partial(settlement.catch_up, ladder.pk, now),
    )
    ladders.tend(ladder)
    assert [ladders.member(ladder, each).matches for each in (ada, bo, cy)] == [2, 0, 2]
    ladders.assert_sound(ladder)


def test_a_replay_that_outlasts_its_lease_and_is_joined_by_others_applies_once(
    ada, bo, cy, boss, monkeypatch
):
    monkeypatch.setattr(bulk, "ROWS_A_TRANSACTION", 2)
    ladder, now = ladders.club(boss), timezone.now()
    first, *_ = [ladders.result(ladder, *pair) for pair in ((ada, bo), (bo, cy), (cy, ada))]
    rulings.void(ladder.pk, first.pk, boss, "Shared hands", now)
    race(*[partial(ladder_maintenance.tend, ladder.pk, now)] * 3)
    assert [ladders.member(ladder, each).matches for each in (ada, bo, cy)] == [1, 1, 2]
    assert [len(ladders.news(player)) for player in (ada, bo, cy)] == [2, 2, 0]
    ladders.assert_sound(ladder)


def test_two_workers_draw_one_table(ada, bo):
    ladder = ladders.site_ladder()
    for player in (ada, bo):
        seeks.keep_going(ladder.pk, player, 1, 2, 86400, NOON)
    assert sorted(race(*[partial(draw_tables, ladder.pk, NOON)] * 3)) == [0, 0, 1]
    assert Match.objects.count() == 1


def test_racing_challenges_keep_to_the_limit(ada, bo, cy, boss):
    ladder = ladders.club(boss, open_challenges=1)
    outcomes = race(*(partial(ladders.challenge, ladder, ada, guest) for guest in (bo, cy)))
    assert {type(each) for each in outcomes} == {Match, TooMany}


def test_two_challenges_accepted_at_once_do_not_break_a_pairs_rest(ada, bo, boss):
    ladder = ladders.club(boss, rest_days=7)
    offers = {bo: ladders.challenge(ladder, ada, bo), ada: ladders.challenge(ladder, bo, ada)}
    tables.stay_up_until(timezone.now())
    outcomes = race(*(partial(lobby.join, m.pk, p, "", timezone.now()) for p, m in offers.items()))
    assert {type(each) for each in outcomes} == {type(None), Forbidden}
