import pytest

from games.lobby import actions as lobby
from games.matches import turns
from games.matches.errors import Forbidden
from games.matches.reliability import Reliability, reliability_of, usual_reply_seconds
from tests.support import tables
from tests.support.html import text
from tests.support.times import NOON, at


def timed_out(*players):
    """The one who moved first and then never again."""
    match = tables.start(*players, now=NOON)
    late = match.turn_player
    tables.play(match, "1x3", "1x4", now=NOON)
    tables.let_time_run_out(match)
    return late, next(player for player in players if player != late)


def resigned(*players, now=NOON, **plan):
    turns.resign(tables.start(*players, now=now, **plan).pk, players[0], now)


def test_the_share_is_of_the_last_twenty_against_people(ada, bo, pages):
    late, prompt = timed_out(ada, bo)
    resigned(late, bots=["easy"])
    resigned(ada, bo)
    assert (reliability_of(late), reliability_of(prompt)) == (Reliability(2, 1), Reliability(2, 2))
    assert "50% 1 of the last 2" in text(pages(prompt).get(f"/players/{late}"))
    for _ in range(20):
        resigned(ada, bo, now=at(days=2))
    assert reliability_of(late) == Reliability(20, 20)


def test_an_aborted_match_counts_only_against_the_no_show(ada, bo):
    match = tables.start(ada, bo, now=NOON)
    absent, present = tables.in_turn_order(match)
    tables.let_time_run_out(match)
    assert (reliability_of(absent), reliability_of(present)) == (
        Reliability(1, 0),
        Reliability(0, 0),
    )


def test_a_table_can_require_a_minimum_of_all_but_its_invited(ada, bo, cy):
    late, prompt = timed_out(ada, bo)
    table = tables.open_table(prompt, seats=4, least_reliability=80)
    with pytest.raises(Forbidden, match=r"at least 80% .* finished 0%"):
        lobby.join(table.pk, late, "", NOON)
    lobby.join(table.pk, cy, "", NOON)
    invited = tables.open_table(prompt, least_reliability=80, challenged=[late])
    lobby.join(invited.pk, late, "", NOON)
    assert (table.seats.count(), tables.view(invited, late).table.status) == (2, "playing")


@pytest.mark.parametrize(("clock", "usual"), [(86400, 3 * 3600), (3599, None)])
def test_the_usual_reply_is_the_median_on_slow_clocks(ada, bo, pages, clock, usual):
    match, hour = tables.start(ada, bo, seconds_per_move=clock, now=NOON), 0
    first = match.turn_player
    for wait, (bid, reply) in zip([1, 20, 3, 2, 4], ["34", "56", "78", "9T", "JQ"], strict=True):
        hour += wait
        tables.play(match, f"1x{bid}", f"1x{reply}", now=at(hours=hour))
    assert usual_reply_seconds(first) == usual
    assert ("Usual reply 3 hours" in text(pages(ada).get(f"/players/{first}"))) == bool(usual)
