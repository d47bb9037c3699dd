import pytest

from tools.benchmarks.site_speed.parts import measure
from tools.benchmarks.site_speed.run import Run


@pytest.mark.postgres
def test_a_larger_site_needs_no_more_queries_no_table_scan_and_no_second_timeout(migrated_site):
    with Run(0.001, migrated_site) as run:
        rows = list(measure(run, {"sweep", "size", "deadlines"}))
    exact = [row for row in rows if row.target in ("the same", "index scans only", "each once")]
    assert len(exact) == 7
    assert [str(row) for row in exact if not row.is_met] == []
