from tools.benchmarks import swiss_speed


def test_the_benchmark_plays_its_stages_and_counts_their_rematches():
    assert swiss_speed.measure(players=20, table_size=2, stages=3).rematches == 0
    assert swiss_speed.measure(players=8, table_size=8, stages=3).rematches == 2
