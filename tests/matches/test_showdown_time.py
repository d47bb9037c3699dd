"""Nobody's clock pays for a showdown."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.clocks import SHOWDOWN
from games.matches import turns
from games.matches.models import Event, Match
from tests.support import tables

CLOCK = timedelta(seconds=10)
SECOND = timedelta(seconds=1)


@pytest.fixture
def now():
    return timezone.now()


@pytest.fixture
def called(ada, bo, now):
    match = tables.start(ada, bo, seconds_per_move=10, now=now)
    tables.play(match, "1xA", "call", now=now)
    return match


def test_the_turn_after_a_call_keeps_its_whole_clock(called, now):
    assert tables.deadline(called) == called.deadline == now + SHOWDOWN + CLOCK
    tables.sweep_at(now + SHOWDOWN + CLOCK - SECOND)
    assert Match.objects.get().status == "playing"
    tables.sweep_at(now + SHOWDOWN + CLOCK)
    assert Match.objects.get().outcome == "timeout"


def test_one_player_skipping_it_costs_the_next_nothing(called, now):
    tables.play(called, "1xK", now=now + SECOND)
    assert called.deadline == now + SHOWDOWN + CLOCK


def test_quick_play_saves_up_no_time(called, now):
    tables.play(called, "1xA", "call", "1xA", "call", now=now)
    assert called.deadline == now + SHOWDOWN + CLOCK
    tables.play(called, "1xK", "1xA", now=now)
    assert called.deadline == now + CLOCK


def test_a_showdown_is_neither_time_taken_nor_reply_time(ada, bo, now):
    match = tables.start(ada, bo, seconds_per_move=10, now=now)
    tables.deal(match, "AS 4C", "9H 3D")
    tables.play(match, "1xA", "call", now=now)
    Match.objects.update(refereed=True)
    tables.play(match, "1xK", now=now + SHOWDOWN + 3 * SECOND)
    assert sorted(match.seats.values_list("seconds_taken", flat=True)) == [0, 3]
    assert Event.objects.latest("pk").reply_seconds == 3


def test_a_call_between_bots_adds_its_showdown_to_the_one_being_watched(ada, now):
    match = tables.start(ada, bots=["easy"] * 3, seconds_per_move=10, now=now)

    def move(code):
        match.refresh_from_db()
        if match.turn_player:
            return tables.play(match, code, now=now)
        turns.move_for_seat(match.pk, match.turn, match.version, code, now)
        return match.refresh_from_db()

    def raise_until(seat):
        bids = iter(["1x3", "1x4", "1x5", "1x6"])
        while match.turn != seat:
            move(next(bids))

    def bluff_and_be_called():
        tables.deal(match, *["3C 4D", "5C 6D", "7C 8D", "9C TD"])
        move("4xA")
        move("call")

    you = match.seats.get(player=ada).number
    raise_until(you)
    bluff_and_be_called()
    bluff_and_be_called()
    raise_until(you)
    assert match.deadline == now + 2 * SHOWDOWN + CLOCK


def test_a_round_with_no_cards_to_show_adds_no_time(ada, bo, cy, now):
    match = tables.start(ada, bo, cy, seconds_per_move=10, now=now)
    turns.resign(match.pk, cy, now)
    assert tables.deadline(match) == now + CLOCK
