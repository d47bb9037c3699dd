"""A pytest plugin that says which tests are slow, and on which database CI runs them."""

import os

import pytest

# A test that uses one of these is slow. Each starts a site, a server or a browser, or fills a site.
_SLOW_FIXTURES = {
    "unstarted_site",
    "migrated_site",
    "launched_chromium",
    "redis_program",
    "stack",
    "walker",
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would skip")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        _mark(item)
    yield
    if os.environ.get("PYTEST_XDIST_WORKER"):
        _put_slow_files_first(items)


def _put_slow_files_first(items):
    """So that the workers end together, on tests that are short and wait for nothing."""
    waiting = {item.path for item in items if _has_slow_fixture(item)}
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path not in waiting, item.path not in slow))


def _has_slow_fixture(item):
    return not _SLOW_FIXTURES.isdisjoint(getattr(item, "fixturenames", ()))


def _mark(item):
    if _has_slow_fixture(item):
        item.add_marker("slow")
    marks, is_postgres = {mark.name for mark in item.iter_markers()}, os.environ.get("DATABASE_URL")
    if "postgres" in marks and not is_postgres:
        item.add_marker(pytest.mark.skip(reason="needs PostgreSQL and Redis"))
    if "sqlite" in marks and is_postgres:
        item.add_marker(pytest.mark.skip(reason="needs SQLite"))
    if "postgres" in marks or (_commits(item) and not marks & {"sqlite", "both_databases"}):
        item.add_marker("on_postgres")


def _commits(item):
    """Such tests are about locks or transactions, and SQLite ignores row locks."""
    marker = item.get_closest_marker("django_db")
    asks_for_it = marker and marker.kwargs.get("transaction")
    return asks_for_it or "transactional_db" in getattr(item, "fixturenames", ())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome, report.longrepr = "failed", f"No test may skip: {report.longrepr}"
    return report
