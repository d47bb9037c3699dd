"""Takes the tour in a process of its own, on a site that speaks a made-up language."""

import json
import shutil
from dataclasses import dataclass

import pytest
from filelock import FileLock

from tests.support.site import new_site
from tests.translation import made_up

# The addresses of joined stylesheets and scripts are signed, so whoever shows a page needs it too.
SECRET_KEY = "the-key-of-the-tour-" * 3


@dataclass
class Page:
    label: str
    path: str
    html: str
    templates: list[str]


@dataclass
class Tour:
    # Every page, in the made-up language.
    translated: list[Page]
    # In English, enough of them to show every template and every kind of element.
    distinct: list[Page]


def take_tour(run_folder, migrated_site):
    """The first worker to ask takes it, and the others read what that one saw."""
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not on the PATH")
    folder, file = run_folder / "tour", run_folder / "tour.json"
    with FileLock(run_folder / "tour.lock"):
        if not file.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            with new_site(folder, like=migrated_site) as site:
                site.env["LIARS_SECRET_KEY"] = SECRET_KEY
                made_up.install(site)
                site.env["LIARS_LANGUAGE"] = made_up.LANGUAGE
                site.shell(f"from tests.tour.pages import save; save({str(file)!r})")
    return Tour(*([Page(**page) for page in pages] for pages in json.loads(file.read_text())))
