"""What each release left behind still works. Mend the code, never a release's files."""

import json
import subprocess
import sys
import tomllib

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
def test_its_backup_restores_and_plays_on(release, migrated_site, tmp_path):
    with new_site(tmp_path, like=migrated_site) as site:
        site.run("restore", release / "backup.gz")
        visit(site, release)


@each_release
def test_its_matches_replay_to_the_same_results(release):
    matches = json.loads((release / "matches.json").read_text())
    assert {match["game"] for match in matches} >= {"poker", "duel"}
    for match in matches:
        assert recordings.replay(match) == match


def test_this_release_has_fixtures_and_they_are_not_made_twice():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert version in [each.name for each in releases.RELEASES], "python -m tests.releases.make"
    done = run("make")
    assert (done.returncode, f"{version} exists already" in done.stderr) == (1, True)
