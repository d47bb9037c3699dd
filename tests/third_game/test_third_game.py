import os
import re
import subprocess
import sys

import pytest

from tests.third_game.drop_in import drop_in


@pytest.mark.slow
def test_a_third_game_needs_only_its_own_files_and_one_line(tmp_path):
    drop_in(tmp_path)
    files = ["tests/rules/test_conformance.py", "tests/third_game/in_the_copy.py"]
    env = {
        key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")
    }
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "--no-migrations", "-k", "reds", *files],
        cwd=tmp_path,
        env=env,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert set(re.findall(r"(?m)^(\S+)::.* PASSED", run.stdout)) == set(files)
