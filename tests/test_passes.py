"""How CI shares tests out, tried on a small suite."""

import os
import subprocess
import sys

import pytest

from tests.support.passes import left_out
from tests.support.site import ROOT

pytestmark = pytest.mark.once

SUITE = """
import os, pytest
def note(name):
    with open("ran", "a") as ran:
        print(name, os.environ["DATABASE_URL"] or "sqlite", file=ran)
def test_both(): note("both")
@pytest.mark.postgres
def test_postgres(): note("strict")
@pytest.mark.sqlite
def test_sqlite(): note("embedded")
@pytest.mark.once
def test_once(): note("once")
@pytest.mark.plain
def test_plain(): note("plain")
@pytest.mark.parametrize("only", [os.environ["DATABASE_URL"] or "sqlite"])
def test_found_by_one(only): pass
"""


def test_each_test_runs_where_its_marker_says_and_one_left_out_is_named(tmp_path):
    (tmp_path / "test_small.py").write_text(SUITE)
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.passes", "--passes=."]
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def run(database, *more):
        own = env | {"DATABASE_URL": database}
        subprocess.run([*command, *more], cwd=tmp_path, env=own, check=True)

    run("", "--spare")
    run("")
    assert left_out(tmp_path) == ["The postgres run did not finish."]
    run("postgres")
    assert (tmp_path / "ran").read_text().splitlines() == [
        *("plain sqlite", "both sqlite", "embedded sqlite", "once sqlite"),
        *("both postgres", "strict postgres"),
    ]
    assert left_out(tmp_path) == [
        f"test_small.py::test_found_by_one[{name}] did not run as it should (both)."
        for name in ("sqlite", "postgres")
    ]
