"""Makes this release's fixtures: python -m tests.releases.make"""

import json
import os
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from tests.releases import recordings

HERE = Path(__file__).parent


def make(folder, scratch):
    for name in list(os.environ):
        if name.startswith("LIARS_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="liars.settings",
        LIARS_DATA_DIR=str(scratch),
        LIARS_URL="http://localhost",
    )
    django.setup()
    from tests.releases import story

    call_command("migrate", verbosity=0)
    facts = story.play()
    call_command("verify")
    call_command("backup", str(folder / "backup.gz"))
    (folder / "backup.gz").chmod(0o644)
    (folder / "site.json").write_text(json.dumps(facts, indent=1) + "\n")
    lines = ",\n".join(json.dumps(match) for match in recordings.record_all())
    (folder / "matches.json").write_text(f"[\n{lines}\n]\n")

    connection.close()
    with closing(sqlite3.connect(scratch / "liars.sqlite3")) as database:
        # Small pages, since each table and index takes one at least.
        database.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=1024; VACUUM")
    (scratch / "liars.sqlite3").rename(folder / "liars.sqlite3")


def main():
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    if (HERE / version).exists():
        sys.exit(
            f"tests/releases/{version} exists already. Raise the version in pyproject.toml or, "
            "if that one was never released, delete the folder."
        )
    with tempfile.TemporaryDirectory(prefix=".", dir=HERE) as scratch:
        draft = Path(scratch, version)
        draft.mkdir()
        make(draft, Path(scratch))
        draft.rename(HERE / version)
    print(f"Made tests/releases/{version}.")


if __name__ == "__main__":
    main()
