"""Exactly once: with several workers, and with one that dies."""

from functools import partial

import pytest
from django.utils import timezone

from games.engine.clocks import DAY
from games.jobs import match_events
from games.matches import turns
from games.matches.models import Event, Match
from games.rules.errors import Refusal
from games.tournaments import director, entries, starting
from tests.support import ladders, tables, tournaments
from tests.support.races import die_at_each_write, race
from tests.support.times import NOON, at

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


def assert_one_second_stage(cup, player):
    assert tournaments.stages(cup) == [["ada cy", "bo dee"], ["ada bo", "cy dee"]]
    assert (Match.objects.count(), len(tournaments.running(cup))) == (4, 2)
    assert tournaments.logged(cup).count("Stage 2 began.") == 1
    assert tournaments.news(player).count("stage 2 has begun") == 1


@pytest.mark.slow
def test_two_matches_that_end_together_start_one_stage(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee], ladder=ladders.site_ladder())

    def end(match_id, loser):
        turns.resign(match_id, loser, timezone.now())
        match_events.follow(Event.objects.filter(match=match_id).latest("pk").pk, timezone.now())
        director.advance(cup.pk, timezone.now)

    ends = [partial(end, tournaments.match_of(cup, loser).pk, loser) for loser in (cy, dee)]
    assert race(*ends, *[partial(director.advance, cup.pk, timezone.now)] * 2) == [None] * 4
    assert_one_second_stage(cup, ada)
    tournaments.assert_sound(cup)


@pytest.mark.slow
def test_a_worker_that_dies_at_any_write_leaves_the_stage_due(ada, bo, cy, dee, boss):
    cup = tournaments.start(boss, [ada, bo, cy, dee])
    for winner, loser in ((ada, cy), (bo, dee)):
        ladders.end(tournaments.match_of(cup, winner), winner, loser)

    def work():
        ladders.follow_events()
        director.advance(cup.pk, timezone.now)

    deaths = 0
    for _ in die_at_each_write(work):
        deaths += 1
        cup.refresh_from_db()
        assert cup.due_at or Event.objects.exclude(due_at=None).exists()
    assert deaths > 10
    assert_one_second_stage(cup, ada)


def test_a_last_move_at_the_deadline_either_counts_or_is_refused(ada, bo, boss):
    cup = tournaments.start(boss, [ada, bo], now=NOON, stage_seconds=2 * DAY)
    (match,) = tournaments.running(cup)
    waiting = tables.in_turn_order(match)[1]
    tables.stay_up_until(at(days=2))
    resigned, _ = race(
        partial(turns.resign, match.pk, waiting, at(days=2)),
        partial(director.advance, cup.pk, lambda: at(days=2)),
    )
    tournaments.run(cup, at(days=2))
    came_first = not isinstance(resigned, Refusal)
    assert cup.pairings.get().decision == ("played" if came_first else "adjudicated")
    assert tournaments.points(cup)[waiting.username] == (0 if came_first else 1)


def test_the_last_place_goes_to_one_and_the_start_happens_once(ada, bo, cy, dee, boss):
    cup = tournaments.create(boss, cap=2)
    race(*(partial(entries.enter, cup.pk, each, "", NOON) for each in (ada, bo, cy, dee)))
    assert sorted(cup.entrants.values_list("status", flat=True)) == 2 * ["entered"] + 2 * [
        "waiting"
    ]
    starts = race(*[partial(starting.start, cup.pk, boss, NOON)] * 3)
    assert starts.count(None) == 1
    assert len(tournaments.running(tournaments.run(cup))) == 1
