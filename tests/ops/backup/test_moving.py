"""Between SQLite and PostgreSQL, with the real commands."""

import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command

from tests.server.commands import with_quick_commands
from tests.support import api_play, releases, rows
from tests.support.site import LIARS, Site, new_site, wait_for

pytestmark = pytest.mark.postgres


def piped(site, *args, given=None):
    command = [*site.command, *args]
    done = subprocess.run(command, env=site.env, input=given, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The data folder of the last release, migrated."""
    site = Site(tmp_path_factory.mktemp("upgraded"), {}, LIARS)
    releases.install(releases.RELEASES[-1], site)
    site.run("migrate")
    return site.folder / "data"


@pytest.fixture
def source(tmp_path_factory, upgraded):
    """A site on SQLite with a copy of that data. It is not started yet."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(upgraded, folder / "data")
    with new_site(folder, DATABASE_URL="", REDIS_URL="") as site:
        yield with_quick_commands(site)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_every_row_of_every_table_goes_there_and_back(source, settings):
    site, settings.DATA_DIR = source, source.folder
    settings.SECRET_KEY = releases.facts(releases.RELEASES[-1])["secret_key"]
    database = site.folder / "data/liars.sqlite3"
    before = rows.of_sqlite_file(database)
    site.run("backup", "there.gz")
    call_command("restore", site.folder / "there.gz")
    assert rows.of_this_database() == before

    call_command("backup", site.folder / "back.gz")
    database.unlink()
    assert "no site here" in site.run("backup", "nothing.gz", check=False).stderr
    site.run("restore", "back.gz")
    assert rows.of_sqlite_file(database) == before


def test_a_site_moves_in_mid_play_to_one_that_is_running(source, site):
    for each in (source, site):
        each.env["LIARS_BACKUP_PASSPHRASE"] = "through a pipe"
    players = source.start().players("eve", "fay")
    acknowledged, stop = {}, threading.Event()

    def keep_playing():
        while not stop.is_set():
            path, status = api_play.create(*players), "playing"
            while status == "playing" and not stop.is_set():
                match = api_play.move(path, *players)
                acknowledged[path], status = match["version"], match["status"]

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(keep_playing)
        try:
            before = dict(wait_for(lambda: acknowledged, "a move"))
            backup = piped(source, "backup", "-")
            assert acknowledged != before
        finally:
            stop.set()
        playing.result()
    source.kill()

    assert backup.startswith(b"liars-encrypted")
    assert b"Restart" in piped(site, "restore", "-", given=backup)
    for player in players:
        player.base_url = f"{site.url}/api/v1"
    for path, version in before.items():
        assert players[0].get(path).json()["version"] >= version
        api_play.play_out(path, *players)
    site.run("verify")
    assert site.server.poll() is None
