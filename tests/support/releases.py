import json
import shutil

from tests.support.site import ROOT

RELEASES = sorted(path.parent for path in (ROOT / "tests/releases").glob("[0-9]*/site.json"))


def facts(release):
    return json.loads((release / "site.json").read_text())


def install(release, site):
    """Gives the site the data folder that the release left, on SQLite whatever the tests run on."""
    site.env["DATABASE_URL"] = ""
    data = site.folder / "data"
    data.mkdir()
    shutil.copy(release / "liars.sqlite3", data)
    (data / "secret-key").write_text(facts(release)["secret_key"])
