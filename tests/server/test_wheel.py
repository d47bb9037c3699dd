import os
import re
import subprocess
import sys

import httpx
import pytest

from tests.server.commands import with_quick_commands
from tests.support import api_play
from tests.support.site import ROOT, new_site
from tests.support.source import copy_source

pytestmark = pytest.mark.slow


def test_the_wheel_alone_plays_a_match_outside_the_checkout(tmp_path, migrated_site):
    home = tmp_path / "venv"
    python = os.getenv("TEST_WHEEL_PYTHON", sys.executable)
    subprocess.run([python, "-m", "venv", "--without-pip", home], check=True)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    source = copy_source(tmp_path / "source")
    subprocess.run(
        [*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source], check=True
    )
    (wheel,) = tmp_path.glob("liars-*.whl")
    # The lock only chooses versions here, so uv installs no more than the wheel asks for.
    pins = re.findall(r"^(\w.*) \\$", (ROOT / "requirements/run.txt").read_text(), re.MULTILINE)
    (tmp_path / "pins.txt").write_text("\n".join(pins))
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", home]
    subprocess.run([*install, "--constraint", tmp_path / "pins.txt", wheel], check=True)

    with new_site(tmp_path, command=[home / "bin/liars"], like=migrated_site) as site:
        del site.env["PYTHONPATH"]
        with_quick_commands(site)
        assert site.shell("import games; print(games.__file__)").startswith(str(home))
        site.run("makemigrations", "--check")
        site.start()
        (ada,) = site.players("ada")
        end = api_play.play_out(api_play.create(ada, bots=["easy"]), ada)
        with httpx.Client(base_url=site.url, trust_env=False) as browser:
            page = browser.get(f"/m/{end['id']}").text
            assert "one card too many" in page
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert {browser.get(asset).status_code for asset in assets} == {200}
