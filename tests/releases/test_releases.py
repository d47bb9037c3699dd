"""What each release left behind still works. Mend the code, never a release's files."""

import json
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing

import pytest

from tests.releases import recordings
from tests.support import releases
from tests.support.site import ROOT, new_site

each_release = pytest.mark.parametrize("release", releases.RELEASES, ids=lambda path: path.name)


def run(module, *args, env=None):
    command = [sys.executable, "-m", f"tests.releases.{module}", *args]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=180)


def visit(site, release):
    done = run("visit", release, env=site.env | {"REDIS_URL": ""})
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr


@each_release
def test_its_database_migrates_and_plays_on(release, unstarted_site):
    releases.install(release, unstarted_site)
    visit(unstarted_site, release)


@each_release
@pytest.mark.on_postgres
def test_its_backup_restores_and_plays_on(release, migrated_site, tmp_path):
    with new_site(tmp_path, like=migrated_site, LIARS_URL="http://localhost") as site:
        site.run("restore", release / "backup.gz")
        # Later releases record the address that their fixtures were made under, which is none.
        if release.name != "0.1.0":
            site.run("golive")
        visit(site, release)


def test_a_backup_that_names_no_lineage_revives_no_token_that_its_database_has_lost(unstarted_site):
    """Later ones do name it, and tests/ops/backup/test_revocations.py has those."""
    release = releases.RELEASES[0]
    releases.install(release, unstarted_site)
    with closing(sqlite3.connect(unstarted_site.folder / "data/liars.sqlite3")) as live, live:
        revoked = live.execute("DELETE FROM accounts_apitoken").rowcount
    said = unstarted_site.run("restore", "--replace", release / "backup.gz").stdout
    carried = f"  API tokens revoked: {revoked}\n"
    # It had no clubs, so each migration draws them a new link. The live site's stays.
    carried += "  Clubs whose link, members or organisers changed: 1\n"
    assert f"here:\n{carried}This is a rehearsal" in said


@each_release
def test_its_matches_replay_to_the_same_results(release):
    matches = json.loads((release / "matches.json").read_text())
    assert {match["game"] for match in matches} >= {"poker", "duel"}
    for match in matches:
        assert recordings.replay(match) == match


@pytest.mark.slow
def test_this_release_has_fixtures_and_they_are_not_made_twice():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert version in [each.name for each in releases.RELEASES], "python -m tests.releases.make"
    done = run("make")
    assert (done.returncode, f"{version} exists already" in done.stderr) == (1, True)
