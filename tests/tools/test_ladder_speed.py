import pytest

from tools.benchmarks import ladder_speed


@pytest.mark.slow
def test_the_benchmark_plays_through_a_real_replay(migrated_site):
    _, calm, during = ladder_speed.replay(
        seats=4, results=40, members=8, calm_moves=2, like=migrated_site
    )
    assert len(calm) == 2
    assert len(during) >= 3
