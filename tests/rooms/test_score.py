from datetime import timedelta

import pytest

from games.matches import results
from games.matches.access import lock, seats_of
from games.matches.models import Ruling
from games.rooms import honours, score
from games.rooms.models import Honour
from games.rooms.terms import Pace
from tests.support import ladders, rooms, tables

pytestmark = pytest.mark.on_postgres

HOUR = timedelta(hours=1)


def lines(board):
    return [(line.rank, line.name, line.points, line.wins, line.matches) for line in board.lines]


def honoured(room, now):
    board = score.score_of(room, now).tonight
    return {each.kind: (each.name, each.round_number, each.bid) for each in board.honours}


def test_an_evening_ends_with_a_long_break_and_not_at_midnight(ada, bo, cy, now):
    late = now.replace(hour=23)
    room = rooms.open_room(ada, now=late)
    rooms.play(room, ada, bo, cy, now=late)
    rooms.play(room, bo, ada, cy, now=late + 2 * HOUR)
    evening = [(1, "ada", 3, 1, 2), (1, "bo", 3, 1, 2), (3, "cy", 0, 0, 2)]
    for hours, title in [(3, "Tonight"), (9, "Last time")]:
        board = score.score_of(room, late + hours * HOUR).tonight
        assert (board.title, lines(board)) == (title, evening)
    rooms.play(room, cy, ada, now=late + 20 * HOUR)
    boards = score.score_of(room, late + 21 * HOUR)
    assert lines(boards.tonight) == [(1, "cy", 1, 1, 1), (2, "ada", 0, 0, 1)]
    assert lines(boards.all_time) == [(1, "ada", 3, 1, 3), (1, "bo", 3, 1, 2), (3, "cy", 1, 1, 3)]


def test_over_days_the_last_month_stands_in_for_tonight(ada, bo, now):
    room = rooms.open_room(ada, pace=Pace.DAYS)
    for days in (31, 29, 1):
        rooms.play(room, ada, bo, now=now - timedelta(days=days))
    boards = score.score_of(room, now)
    assert [board.lines[0].wins for board in (boards.tonight, boards.all_time)] == [2, 3]


def test_the_score_follows_a_ruling_at_a_constant_cost(ada, bo, now, django_assert_num_queries):
    room = rooms.open_room(ada, bo)
    (match,) = rooms.deal(room)
    winner, loser = rooms.finish_after_a_bluff(match)
    results.overrule(*lock(match.pk), {loser.pk: 1, winner.pk: 2}, Ruling.CORRECTED)
    with django_assert_num_queries(6):
        assert score.score_of(room, now).tonight.lines[0].name == loser.name
    results.overrule(*lock(match.pk), {}, Ruling.VOID)
    with django_assert_num_queries(6):
        assert score.score_of(room, now).all_time == score.Board("All time", [], [])


def test_honours_come_from_shown_rounds_only_and_once(ada, bo, now):
    room = rooms.open_room(ada, bo)
    (match,) = rooms.deal(room)
    one, two = tables.in_turn_order(match)
    tables.deal(match, "3S 4S", "5D 6D")
    tables.play(match, "1xK", "2xK", "call")
    tables.deal(match, "9S 4S 5S", "9D 6D")
    caller = tables.in_turn_order(match)[1]
    tables.play(match, "1x9", "call")
    # A far bolder bluff, in a round that is never shown.
    tables.deal(match, "3S 4S 5S", "6D 7D 8D")
    tables.play(match, "4xK", "4xA")
    ladders.end(match, two, one)
    ladders.follow_events()
    match.refresh_from_db()
    honours.settle(match, seats_of(match.pk))
    assert Honour.objects.count() == 3
    assert honoured(room, now) == {
        "best_bluff": (one.name, 1, "1xK"),
        "best_call": (one.name, 1, "2xK"),
        "worst_call": (caller.name, 2, "1x9"),
    }


def test_a_bolder_bluff_takes_the_honour_and_a_duel_has_honours_too(ada, bo, now):
    room = rooms.open_room(ada, bo, preset="duel")
    for bluff in ("2x8", "3x8", "2x7"):
        (match,) = rooms.deal(room)
        one, two = tables.in_turn_order(match)
        tables.deal(match, "3S 4S 5S", "9S 9D 9C")
        tables.play(match, bluff, "3x9", "call")
        ladders.end(match, one, two)
    ladders.follow_events()
    bids = {kind: bid for kind, (_, _, bid) in honoured(room, now).items()}
    assert bids == {"best_bluff": "3x8", "worst_call": "3x9"}
