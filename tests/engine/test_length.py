from itertools import pairwise
from statistics import fmean

import pytest

from games.engine.length import expected_moves, shorter_preset
from games.rules.catalogue import GAMES, PRESETS, Preset, set_up
from games.rules.poker.game import Poker
from tools.pace.measuring import every_game
from tools.pace.simulation import play_matches


def poker(seats, **rules):
    return set_up("poker", rules, seats)


def duel(health):
    return set_up("duel", {"health": health}, 2)


@pytest.mark.parametrize("key", ["poker", "duel"])
def test_every_valid_table_takes_at_least_a_bid_and_a_call(key):
    assert min(map(expected_moves, every_game(GAMES[key]))) >= 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "matches"),
    [
        pytest.param(poker(2), 40, id="classic"),
        pytest.param(poker(4, out_at=4), 20, id="quick"),
        pytest.param(poker(2, board=5, order="odds", wild_twos=False), 30, id="board"),
        pytest.param(poker(8, start_cards=1, out_at=3, wild_twos=False), 12, id="eight"),
        pytest.param(poker(3, ending="first_out", wild_twos=False), 30, id="first out"),
        pytest.param(duel(4), 100, id="short duel"),
        pytest.param(duel(18), 50, id="long duel"),
    ],
)
def test_the_estimate_is_within_15_percent_of_fresh_matches(game, matches):
    played = fmean(tally.moves for tally in play_matches(game, matches, seed="test"))
    assert expected_moves(game) == pytest.approx(played, rel=0.15), "Run `python -m tools.pace`."


@pytest.mark.parametrize(
    "games",
    [
        pytest.param([poker(seats) for seats in range(2, 9)], id="more seats"),
        pytest.param([poker(4, out_at=cards) for cards in range(3, 9)], id="out later"),
        pytest.param([poker(4, start_cards=cards) for cards in (4, 3, 2, 1)], id="fewer cards"),
        pytest.param([poker(4, ending="first_out"), poker(4)], id="played out"),
        pytest.param([duel(health) for health in (4, 6, 12)], id="more health"),
    ],
)
def test_a_match_grows_longer_with(games):
    assert all(short < long for short, long in pairwise(map(expected_moves, games)))


def test_rules_that_leave_the_play_alone_leave_the_estimate_alone():
    assert expected_moves(poker(4, forfeits={"out": "sing"})) == expected_moves(poker(4))
    assert expected_moves(poker(2, ending="first_out")) == expected_moves(poker(2))


@pytest.mark.parametrize("seats", range(2, 9))
def test_quick_is_offered_in_place_of_classic(seats):
    assert shorter_preset(poker(seats)) == (
        PRESETS["quick"],
        expected_moves(poker(seats, out_at=4)),
    )


def test_the_shortest_is_offered_when_several_would_do():
    marathon = poker(4, start_cards=1, out_at=8)
    assert expected_moves(poker(4)) < 0.75 * expected_moves(marathon)
    assert shorter_preset(marathon)[0] is PRESETS["quick"]


def test_nothing_is_offered_that_saves_less_than_a_quarter():
    quick, a_little_longer = poker(4, out_at=4), poker(4, start_cards=3, out_at=5, wild_twos=False)
    assert expected_moves(quick) < expected_moves(a_little_longer)
    assert shorter_preset(a_little_longer) is None
    assert shorter_preset(quick) is None


def test_the_other_game_is_never_offered():
    assert expected_moves(poker(2, out_at=4)) < 0.75 * expected_moves(duel(6))
    assert shorter_preset(duel(6)) is None


def test_a_preset_that_the_deck_cannot_seat_is_passed_over(monkeypatch):
    monkeypatch.setitem(PRESETS, "long", Preset("Long", "", Poker, {"out_at": 8}))
    assert shorter_preset(poker(8))[0] is PRESETS["quick"]
