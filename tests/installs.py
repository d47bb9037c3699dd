"""Installs the last commit as users would, outside the checkout, and plays both games on it.

python -m tests.installs PYTHON...
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.support import api_play
from tests.support.site import ROOT, new_site

GIT_URL = f"git+{ROOT.as_uri()}"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def play_on(python, source, folder):
    run(python, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", source)
    with new_site(folder, command=[folder / "venv/bin/liars"]) as site:
        assert site.shell("import games; print(games.__file__)").startswith(str(folder))
        site.start()
        (ada,) = site.players("ada")
        for game in ("poker", "duel"):
            end = api_play.play_out(api_play.create(ada, game=game, bots=["hard"]), ada)
            assert end["status"] == "finished"
            with httpx.Client(base_url=site.url, trust_env=False) as browser:
                page = browser.get(f"/m/{end['id']}").raise_for_status().text
                for asset in re.findall(r'"(/static/[^"]+)"', page):
                    browser.get(asset).raise_for_status()
        assert "Traceback" not in site.log, site.log
        return site.run("verify").stdout.strip()


def main(pythons):
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", scratch, GIT_URL)
        (wheel,) = Path(scratch).glob("*.whl")
        for python in pythons:
            for name, source in (("wheel", wheel), ("git URL", GIT_URL)):
                verified = play_on(python, source, Path(tempfile.mkdtemp(dir=scratch)))
                print(f"{run(python, '--version')}, {name}: {verified}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
