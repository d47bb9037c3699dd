import json
import shutil
import sqlite3
from contextlib import closing

from accounts import encryption
from tests.support.site import ROOT

RELEASES = sorted(path.parent for path in (ROOT / "tests/releases").glob("[0-9]*/site.json"))


def facts(release):
    return json.loads((release / "site.json").read_text())


def two_factor_key(release):
    """Of its one player who has one. 0.1.0 stored it unencrypted."""
    with closing(sqlite3.connect(f"file:{release}/liars.sqlite3?immutable=1", uri=True)) as old:
        [(stored,)] = old.execute("SELECT json_extract(data, '$.secret') FROM mfa_authenticator")
    return encryption.decrypt(stored, facts(release)["secret_key"]) or stored


def install(release, site):
    """Gives the site the data folder that the release left, on SQLite whatever the tests run on."""
    site.env["DATABASE_URL"] = ""
    data = site.folder / "data"
    data.mkdir()
    shutil.copy(release / "liars.sqlite3", data)
    (data / "secret-key").write_text(facts(release)["secret_key"])
