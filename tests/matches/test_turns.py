from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from games.matches import turns
from games.matches.errors import Forbidden, NotPlaying, StaleVersion
from games.matches.models import Bid, Event, Match, Round, Seat
from games.matches.replay import first_difference
from games.rules.errors import IllegalMove, OutOfTurn
from tests.support import tables


def every_row():
    return [list(model.objects.values()) for model in (Match, Seat, Round, Bid, Event)]


def test_a_move_advances_the_version_and_starts_the_next_clock(ada, bo):
    match = tables.start(ada, bo, seconds_per_move=3600)
    _, second = tables.in_turn_order(match)
    later = match.turn_started_at + timedelta(minutes=5)
    tables.play(match, "2xK", now=later)
    assert (match.version, match.turn_player) == (2, second)
    assert match.deadline == match.due_at == later + timedelta(hours=1)


def test_seats_openers_and_cards_are_drawn_at_random(ada, bo):
    matches = [tables.start(ada, bo) for _ in range(40)]
    assert {match.seats.get(player=ada).number for match in matches} == {0, 1}
    assert {match.turn for match in matches} == {0, 1}
    assert len({str(match.rounds.get().hands) for match in matches}) > 35


def test_a_refused_move_says_why_and_changes_nothing(ada, bo, cy):
    match = tables.start(ada, bo)
    first, second = tables.in_turn_order(match)
    tables.play(match, "2xK")
    before = every_row()
    for player, version, move, refusal, sentence in [
        (second, 2, "2x7", IllegalMove, "Two sevens does not beat two kings"),
        (first, 2, "2xA", OutOfTurn, "not your turn"),
        (first, 1, "2xK", StaleVersion, "You had already moved"),
        (second, 1, "2xA", StaleVersion, "The table changed"),
        (second, 9, "2xA", StaleVersion, "which is at 2"),
        (cy, 2, "2xA", Forbidden, "no seat"),
    ]:
        with pytest.raises(refusal, match=sentence):
            turns.move(match.pk, player, version, move, timezone.now())
    assert every_row() == before


def test_there_is_no_play_before_the_start_or_after_the_end(ada, bo):
    waiting, over = tables.open_table(ada), tables.start(ada, bo)
    tables.finish(over)
    with pytest.raises(NotPlaying, match="not started"):
        turns.move(waiting.pk, ada, 0, "2xK", timezone.now())
    with pytest.raises(NotPlaying, match="is over"):
        turns.move(over.pk, ada, over.version, "2xK", timezone.now())
    with pytest.raises(NotPlaying, match="is over"):
        turns.resign(over.pk, ada, timezone.now())


def test_the_database_refuses_a_second_move_at_one_position(ada, bo):
    match = tables.start(ada, bo)
    with pytest.raises(IntegrityError):
        match.events.create(version=1, kind="call", at=timezone.now())


def test_a_late_move_counts_until_the_timeout_is_recorded(ada, bo):
    match = tables.start(ada, bo)
    late = match.deadline + timedelta(seconds=5)
    tables.play(match, "2xK", now=late)
    tables.stay_up_until(late)
    tables.time_out(match, late)
    match.refresh_from_db()
    assert (match.status, match.version) == ("playing", 2)


def test_a_move_after_its_timeout_is_told_so(ada, bo):
    match = tables.start(ada, bo)
    first, second = tables.in_turn_order(match)
    tables.play(match, "1x3", "1x4")
    tables.let_time_run_out(match)
    assert (match.status, match.outcome) == ("finished", "timeout")
    assert match.seats.get(place=1).player == second
    with pytest.raises(StaleVersion, match="Your time ran out"):
        turns.move(match.pk, first, 3, "2xK", timezone.now())


@pytest.mark.parametrize("game", ["poker", "duel"])
def test_a_no_show_aborts_a_table_of_two_and_places_nobody(ada, bo, game):
    match = tables.start(ada, bo, game=game)
    tables.let_time_run_out(match)
    assert (match.status, match.outcome, match.due_at) == ("aborted", "no_show", None)
    assert [seat.place for seat in match.seats.all()] == [None, None]
    assert first_difference(match.pk) is None


def test_timeouts_at_three_cost_a_round_and_then_the_seat(ada, bo, cy):
    match = tables.start(ada, bo, cy)
    late = tables.in_turn_order(match)[0]
    tables.play(match, "1x3", "1x4", "1x5")
    tables.let_time_run_out(match)
    assert tables.view(match, late).table.your_seat.cards == 3
    assert tables.view(match, late).last_round.hands is None
    tables.play(match, "1x3", "1x4")
    tables.let_time_run_out(match)
    assert (tables.view(match, late).table.your_seat.place, match.status) == (3, "playing")
    assert first_difference(match.pk) is None


def test_a_reveal_waits_until_its_player_acts(ada, bo, cy):
    match = tables.start(ada, bo, cy)
    first, second, third = tables.in_turn_order(match)
    tables.deal(match, "KS KH", "3C 4C", "5D 6D")
    tables.play(match, "2xK", "call")

    def unseen(player):
        table = tables.view(match, player).table
        return list(range(table.seen_round + 1, table.round_number))

    assert unseen(first) == unseen(second) == unseen(third) == [1]
    tables.play(match, "1x3")
    turns.resign(match.pk, second, timezone.now())
    assert (unseen(first), unseen(third)) == ([1, 2], [2])
