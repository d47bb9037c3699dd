import random
from functools import cache
from itertools import pairwise
from statistics import fmean, median

import pytest

from games.engine import open_rounds
from games.engine.clocks import DAY, HOUR, MINUTE
from games.engine.length import durations, expected_play, shorter_preset
from games.engine.length.figures import Play
from games.rules.catalogue import GAMES, PRESETS, Preset, set_up
from games.rules.poker.game import Poker
from games.tournaments import length
from games.tournaments.models import Tournament
from tests.support.times import NOON
from tools.pace import visits
from tools.pace.measuring import every_game
from tools.pace.simulation import play_matches


def poker(seats, **rules):
    return set_up("poker", rules, seats)


def duel(health):
    return set_up("duel", {"health": health}, 2)


def expected_waits(game):
    return expected_play(game).waits


@cache
def default_matches(seats):
    return play_matches(open_rounds.to_suit(poker(seats), DAY), 80 // seats, seed="test")


def days_at_the_default_table(seats, visits_a_day, by_hours=False):
    rng, matches = random.Random(0), default_matches(seats) * 5
    return [visits.days_at_a_table(match, visits_a_day, rng, by_hours) for match in matches]


@pytest.mark.slow
def test_four_players_wait_at_most_two_fifths_as_often_with_several_rounds():
    single = fmean(match.waits for match in play_matches(poker(4), 20, seed="test"))
    assert fmean(match.waits for match in default_matches(4)) <= 0.4 * single


@pytest.mark.slow
def test_four_who_look_in_twice_a_day_finish_within_a_week_and_sooner_seated_by_hours():
    drawn, by_hours = (median(days_at_the_default_table(4, [2], way)) for way in (False, True))
    assert by_hours < drawn <= 7


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_the_estimate_in_days_is_that_of_simulated_people(seats):
    play = expected_play(open_rounds.to_suit(poker(seats), DAY))
    days = durations.usual_seconds(play, seats, DAY, [None] * seats) / DAY
    simulated = median(days_at_the_default_table(seats, visits.A_FEW_TIMES))
    assert days == pytest.approx(simulated, rel=0.15)


@pytest.mark.slow
def test_a_default_swiss_of_16_ends_within_a_month_and_near_its_estimate():
    rules = open_rounds.to_suit(poker(2), DAY).rules
    estimate = length.estimate(Tournament(game="poker", format="swiss", rules=rules), 16, NOON)

    def days(visits_a_day):
        rng, matches = random.Random(0), default_matches(2)
        swiss = (matches, 16, estimate.stages, visits_a_day, rng)
        return [visits.days_of_a_swiss(*swiss) for _ in range(40)]

    assert max(days([2])) <= 30
    assert estimate.usual_seconds / DAY == pytest.approx(median(days(visits.A_FEW_TIMES)), rel=0.15)


@pytest.mark.parametrize(
    ("clock", "replies", "seconds"),
    [
        pytest.param(3 * DAY, [None] * 4, 20 * durations.USUAL_WAIT, id="a long clock is not used"),
        pytest.param(HOUR, [None] * 4, 10 * HOUR, id="a short clock hurries people"),
        pytest.param(DAY, [60, 60, 60, DAY], 15 * 60 + 5 * DAY, id="their own replies"),
        pytest.param(DAY, [HOUR, HOUR], 10 * HOUR, id="bots keep nobody waiting"),
        pytest.param(
            2 * MINUTE, [None] * 4, 80 * durations.USUAL_MOVE, id="live, every move counts"
        ),
        pytest.param(DAY, [None], 20 * durations.USUAL_MOVE, id="alone against bots"),
    ],
)
def test_the_time_that_four_seats_take(clock, replies, seconds):
    assert durations.usual_seconds(Play(moves=80, waits=20), 4, clock, replies) == seconds


@pytest.mark.parametrize("key", ["poker", "duel"])
def test_every_valid_table_takes_at_least_a_bid_and_a_call(key):
    assert min(map(expected_waits, every_game(GAMES[key]))) >= 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "matches"),
    [
        pytest.param(poker(2), 40, id="classic"),
        pytest.param(poker(4, out_at=4, open_rounds=4), 20, id="quick"),
        pytest.param(poker(2, board=5, order="odds", open_rounds=3), 30, id="board"),
        pytest.param(poker(8, start_cards=1, out_at=3, wild_twos=False), 12, id="eight"),
        pytest.param(poker(3, ending="first_out", open_rounds=2), 30, id="first out"),
        pytest.param(duel(4), 100, id="short duel"),
        pytest.param(duel(18), 50, id="long duel"),
    ],
)
def test_the_estimate_is_within_15_percent_of_fresh_matches(game, matches):
    played = play_matches(game, matches, seed="test")
    mean = (fmean(match.moves for match in played), fmean(match.waits for match in played))
    assert expected_play(game) == pytest.approx(mean, rel=0.15), "Run `python -m tools.pace`."


@pytest.mark.parametrize(
    "games",
    [
        pytest.param([poker(seats) for seats in range(2, 9)], id="more seats"),
        pytest.param([poker(4, out_at=cards) for cards in range(3, 9)], id="out later"),
        pytest.param([poker(4, start_cards=cards) for cards in (4, 3, 2, 1)], id="fewer cards"),
        pytest.param([poker(4, ending="first_out"), poker(4)], id="played out"),
        pytest.param([poker(4, open_rounds=count) for count in (4, 3, 2, 1)], id="fewer at once"),
        pytest.param([duel(health) for health in (4, 6, 12)], id="more health"),
    ],
)
def test_a_match_grows_longer_with(games):
    assert all(short < long for short, long in pairwise(map(expected_waits, games)))


def test_rules_that_leave_the_play_alone_leave_the_estimate_alone():
    assert expected_waits(poker(4, forfeits={"out": "sing"})) == expected_waits(poker(4))
    assert expected_waits(poker(2, ending="first_out")) == expected_waits(poker(2))


@pytest.mark.parametrize("seats", range(2, 9))
def test_quick_is_offered_in_place_of_classic(seats):
    quick = expected_play(poker(seats, out_at=4, open_rounds=3))
    assert shorter_preset(poker(seats, open_rounds=3)) == (PRESETS["quick"], quick)


def test_the_shortest_is_offered_when_several_would_do():
    marathon = poker(4, start_cards=1, out_at=8)
    assert expected_waits(poker(4)) < 0.75 * expected_waits(marathon)
    assert shorter_preset(marathon)[0] is PRESETS["quick"]


def test_nothing_is_offered_that_saves_less_than_a_quarter():
    quick, a_little_longer = poker(4, out_at=4), poker(4, start_cards=3, out_at=5, wild_twos=False)
    assert expected_waits(quick) < expected_waits(a_little_longer)
    assert shorter_preset(a_little_longer) is None
    assert shorter_preset(quick) is None


def test_the_other_game_is_never_offered():
    assert expected_waits(poker(2, out_at=4)) < 0.75 * expected_waits(duel(6))
    assert shorter_preset(duel(6)) is None


def test_a_preset_that_the_deck_cannot_seat_is_passed_over(monkeypatch):
    monkeypatch.setitem(PRESETS, "long", Preset("Long", "", Poker, {"out_at": 8}))
    assert shorter_preset(poker(8))[0] is PRESETS["quick"]
