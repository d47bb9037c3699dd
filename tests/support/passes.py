"""Shares the tests out between CI's two passes: on SQLite, and on PostgreSQL with Redis.

A test runs in both, unless it has one of the markers below. A spare run helps with plain tests.
Without --passes, a run takes every test.

    python -m tests.support.passes FOLDER    afterwards names each test that was left out
"""

import hashlib
import json
import os
import sys
from itertools import chain, pairwise
from pathlib import Path

import pytest

_RUNS = ("sqlite", "postgres", "spare")
_MARKERS = (
    "postgres: in CI, runs only in the pass on PostgreSQL and Redis",
    "sqlite: in CI, runs only in the pass on SQLite, with no Redis",
    "once: in CI, runs only in the pass that gets to it first",
    "plain: like once, and it only computes, so it may run at the lowest priority",
)
# These may not import Django, so all their tests count as `plain`.
_PLAIN = ("analysis", "arena", "formats", "pace", "rosters", "rules", "strategies")


def pytest_addoption(parser):
    parser.addoption("--passes", type=Path, metavar="FOLDER", help="shared with the other pass")
    parser.addoption("--spare", action="store_true", help="take only plain tests from --passes")


def pytest_configure(config):
    for marker in _MARKERS:
        config.addinivalue_line("markers", marker)
    if folder := config.getoption("passes"):
        name = "postgres" if os.environ.get("DATABASE_URL") else "sqlite"
        config.pluginmanager.register(Pass("spare" if config.getoption("spare") else name, folder))


def _where(item):
    for marker in ("postgres", "sqlite", "once", "plain"):
        if item.get_closest_marker(marker):
            return marker
    in_plain_folder = item.nodeid.startswith(tuple(f"tests/{folder}/" for folder in _PLAIN))
    return "plain" if in_plain_folder else "both"


def _turn(item):
    """As in pytest-django, the tests that empty the database follow those that roll it back.

    Shared tests follow a pass's own, with the short ones last, so that both passes end together.
    """
    marker = item.get_closest_marker("django_db")
    fixtures = set(getattr(item, "fixturenames", ()))
    commits = marker and (marker.kwargs.get("transaction") or any(marker.args[:1]))
    if commits or fixtures & {"transactional_db", "live_server"}:
        stage = 1
    else:
        stage = 0 if marker or "db" in fixtures else 2
    return stage, {"once": 1, "plain": 2}.get(_where(item), 0)


class Pass:
    def __init__(self, name, folder):
        self.name, self.folder = name, folder
        self.ran = []

    def _claims(self, item):
        """A whole file at a time, since its tests may share something costly."""
        claim = self.folder / hashlib.sha256(f"{item.path} {_where(item)}".encode()).hexdigest()
        try:
            claim.symlink_to(self.name)
        except FileExistsError:
            return claim.readlink().name == self.name
        return True

    def _takes(self, item):
        where = _where(item)
        if self.name == "spare":
            return where == "plain" and self._claims(item)
        return self._claims(item) if where in ("once", "plain") else where in ("both", self.name)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        if session.testsfailed:
            raise session.Interrupted("errors during collection")
        taken = filter(self._takes, sorted(session.items, key=_turn))
        for item, following in pairwise(chain(taken, [None])):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            self.ran.append(item.nodeid)
        record = {"found": {item.nodeid: _where(item) for item in session.items}, "ran": self.ran}
        (self.folder / f"{self.name}.json").write_text(json.dumps(record))
        return True


def left_out(folder):
    """A sentence for each test that any run found, and that did not run where it should."""
    paths = {name: folder / f"{name}.json" for name in _RUNS}
    if unfinished := [name for name, path in paths.items() if not path.exists()]:
        return [f"The {name} run did not finish." for name in unfinished]
    records = {name: json.loads(path.read_text()) for name, path in paths.items()}
    ran = {name: set(record["ran"]) for name, record in records.items()}
    ran["once"], ran["both"] = ran["sqlite"] | ran["postgres"], ran["sqlite"] & ran["postgres"]
    ran["plain"] = ran["once"] | ran["spare"]
    found = {test: where for record in records.values() for test, where in record["found"].items()}
    return [
        f"{test} did not run as it should ({where})."
        for test, where in found.items()
        if test not in ran[where]
    ]


if __name__ == "__main__":
    sys.exit("\n".join(left_out(Path(sys.argv[1]))) or None)
