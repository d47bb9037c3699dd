"""A pytest plugin that migrates once in a run. Each worker and each site gets a copy."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from games.ladders.models import Ladder
from tests.support.site import LIARS, Site, create_database, drop_database

_FOLDER = pytest.StashKey[Path]()


def pytest_configure(config):
    if worker := getattr(config, "workerinput", None):
        config.stash[_FOLDER] = Path(worker["run_folder"])
    else:
        config.stash[_FOLDER] = folder = Path(tempfile.mkdtemp(prefix="liars_template_"))
        config.add_cleanup(lambda: _remove(folder))


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["run_folder"] = str(node.config.stash[_FOLDER])


def _remove(folder):
    if os.environ.get("DATABASE_URL"):
        drop_database(folder.name)
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def run_folder(pytestconfig):
    """All the workers of a run share it. Its name is also that of the template on PostgreSQL."""
    return pytestconfig.stash[_FOLDER]


@pytest.fixture(scope="session")
def database_template(run_folder):
    """A migrated site that is never started. The first worker to need it makes it."""
    made = run_folder / "database-url"
    with FileLock(run_folder / "lock"):
        if not made.exists():
            url = create_database(run_folder.name) if os.environ.get("DATABASE_URL") else ""
            Site(run_folder, {"DATABASE_URL": url}, LIARS).run("migrate")
            made.write_text(url)
    return Site(run_folder, {"DATABASE_URL": made.read_text()}, LIARS)


@pytest.fixture(scope="session")
def migrated_site(database_template):
    """The site for `new_site` to copy. Unlike the template, it makes a test count as slow."""
    return database_template


@pytest.fixture(scope="session")
def django_db_keepdb():
    """On SQLite, or Django would delete the copy and migrate from nothing."""
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, django_db_use_migrations, request):
    if django_db_use_migrations:
        folder = request.getfixturevalue("database_template").folder
        test_database = connection.settings_dict["TEST"]
        if connection.vendor == "sqlite":
            shutil.copy(folder / "data/liars.sqlite3", test_database["NAME"])
        else:
            test_database["TEMPLATE"] = folder.name


@pytest.fixture(scope="session")
def first_rows(tmp_path_factory):
    """A file of the rows that migrations make. It exists once this worker has a database."""
    return tmp_path_factory.mktemp("first-rows") / "rows.json"


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, first_rows):
    with django_db_blocker.unblock():
        if Ladder.objects.exists():
            others = ["auth", "contenttypes"]
            call_command("dumpdata", exclude=others, output=first_rows, verbosity=0)


@pytest.fixture(scope="module", autouse=True)
def put_first_rows_back(first_rows, django_db_blocker):
    """A test that commits empties every table afterwards, and any file may come next."""
    with django_db_blocker.unblock():
        if first_rows.exists() and not Ladder.objects.exists():
            call_command("loaddata", first_rows, verbosity=0)
            # The cache's table is no model's, so Django does not empty it.
            cache.clear()
