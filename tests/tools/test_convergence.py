import random

import pytest

from games.engine import elo
from tools.benchmarks import convergence
from tools.benchmarks.convergence import Day, Player, Setting, simulate


def test_any_two_at_a_table_finish_as_elo_expects():
    rng, table = random.Random(0), [Player(0, 200), Player(1, 0), Player(2, 100)]
    orders = [convergence.finishing_order(table, rng) for _ in range(4000)]
    share = sum(order.index(table[0]) < order.index(table[1]) for order in orders) / len(orders)
    assert share == pytest.approx(elo.expected(200, 0), abs=0.02)


def test_the_correlation_is_of_ranks_and_equals_share_one():
    assert convergence.spearman([1, 2, 1000], [3, 2, 1]) == pytest.approx(-1)
    assert convergence.spearman([1, 1, 2], [1, 2, 3]) == pytest.approx(0.75**0.5)


def test_a_run_that_falls_short_is_reported():
    quick, slow, short = ([Day(*each, 0, 0, 0)] for each in [(5, 0.9), (9, 0.9), (7, 0.7)])
    assert convergence.matches_to_reach(0.8, [short, quick, slow]) == "9 (5 to not reached)"
    assert convergence.matches_to_reach(0.8, [short, quick, short]) == "not reached in 2 of 3"


@pytest.mark.parametrize("seating", convergence.SEATINGS)
def test_ratings_find_the_true_order(seating):
    days = simulate(Setting(200, 4, seating, players=48, days=40), seed=0)
    assert days[0].rank_correlation < 0.8 < days[-1].rank_correlation


def test_weaker_newcomers_lift_the_original_players():
    closed, joined = (
        simulate(Setting(200, 2, "random", newcomers, players=24, days=60), seed=0)[-1]
        for newcomers in ("none", "leave")
    )
    assert closed.drift_of_originals == pytest.approx(0, abs=1e-6)
    assert joined.drift_of_originals > 10


def test_the_command_prints_both_tables(capsys):
    convergence.main(seeds=range(2), players=16, days=10)
    tables = capsys.readouterr().out.strip().split("\n\n")
    assert [len(table.splitlines()) for table in tables] == [14, 8]
