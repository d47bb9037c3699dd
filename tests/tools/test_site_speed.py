"""What the benchmark counts and does not time, which needs no running site."""

import pytest

from tools.benchmarks.site_speed import idle_sweep, size
from tools.benchmarks.site_speed.run import Run


@pytest.mark.postgres
def test_a_larger_site_needs_no_more_queries_and_no_table_scan(migrated_site):
    with Run(0.001, migrated_site) as run:
        small, large = (run.filled(run, running) for running in (20, 200))
        scans = idle_sweep.rows_for(large)[0]
        assert scans.is_met, scans
        queries = size.queries_on(small, run.cast)
        assert all(queries.values())
        assert size.queries_on(large, run.cast) == queries
