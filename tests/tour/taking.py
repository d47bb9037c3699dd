"""Takes the tour in a process of its own, which may speak another language."""

import json
from dataclasses import dataclass


@dataclass
class Page:
    label: str
    path: str
    html: str
    templates: list[str]


def take_tour(site):
    """Every page, as a site that is not started draws it."""
    file = site.folder / "tour.json"
    code = f"from tests.tour.pages import save; save({str(file)!r})"
    assert site.spawn("shell", "--no-imports", "-c", code).wait(timeout=600) == 0, site.log
    return [Page(**page) for page in json.loads(file.read_text())]
