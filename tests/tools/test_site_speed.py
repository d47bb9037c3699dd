import os

import pytest

from tools.benchmarks.site_speed.parts import PARTS, measure
from tools.benchmarks.site_speed.run import Run

pytestmark = pytest.mark.slow


@pytest.mark.postgres
@pytest.mark.usefixtures("redis_program")
def test_every_part_on_postgresql_runs_and_what_is_no_timing_holds(request):
    if not os.environ.get("DATABASE_URL"):
        pytest.skip("The benchmark runs on PostgreSQL, and DATABASE_URL names none")
    # The page's weight has a test of its own, at full size.
    with Run(0.001, request.getfixturevalue("migrated_site")) as run:
        rows = list(measure(run, PARTS.keys() - {"page", "club"}))
    exact = [row for row in rows if row.target in ("the same", "index scans only", "each once")]
    assert len(exact) == 7
    assert [str(row) for row in exact if not row.is_met] == []


@pytest.mark.sqlite
def test_a_small_club_night_is_played_out(migrated_site):
    with Run(0.001, migrated_site) as run:
        *_, play = measure(run, ["club"])
    assert play.figure.startswith("8 moves")
