import json
import random

import pytest

from games.engine.length import figures
from games.rules.catalogue import set_up
from tools.pace import measuring
from tools.pace.poker import Round, chances_of_losing, fit_edge, fit_rates, match_totals, play_round


def test_a_round_is_played_at_a_table_that_the_deck_can_deal():
    rng = random.Random(0)
    for _ in range(10):
        played = play_round({"board": 5, "wild_twos": False}, rng)
        assert sum(played.hands) + 5 <= 52
        assert played.loser in range(len(played.hands))
        assert played.moves >= 2


def test_the_rates_behind_some_rounds_are_recovered():
    tables = [(1, 1), (5, 4), (2, 2, 3), (1, 2, 1, 1), (6, 7, 5, 6, 6)]
    rounds = [Round(hands, 0, 2 + 3 * len(hands) + 5 * sum(hands)) for hands in tables]
    assert fit_rates(rounds) == pytest.approx((2, 3, 5))


def test_the_edge_behind_some_losses_is_recovered():
    rounds = [Round((1, 3), loser, 2) for loser in (0, 0, 0, 1)]
    assert chances_of_losing((1, 3), fit_edge(rounds)) == pytest.approx([0.75, 0.25], abs=0.01)


@pytest.mark.parametrize(
    ("seats", "rules", "totals"),
    [
        # Cards held are 4, then 5, and half the time 6.
        (2, {"out_at": 4}, (2.5, 5, 12)),
        (3, {"out_at": 3}, (2, 5, 10)),
        (3, {"out_at": 3, "ending": "first_out"}, (1, 3, 6)),
    ],
)
def test_the_totals_of_matches_small_enough_to_count(seats, rules, totals):
    assert match_totals(set_up("poker", rules, seats), edge=0) == pytest.approx(totals)


def test_the_file_is_laid_out_as_the_command_writes_it(monkeypatch, tmp_path):
    shipped = figures.PATH.read_text()
    monkeypatch.setattr(figures, "PATH", tmp_path / "figures.json")
    measuring.write(json.loads(shipped))
    assert figures.PATH.read_text() == shipped
