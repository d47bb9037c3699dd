import re

from tests.support.site import ROOT


def documented_settings():
    table = (ROOT / "docs/hosting.md").read_text().partition("## Settings")[2]
    first_cells = re.findall(r"^\| ([^|]+) \|", table, re.MULTILINE)
    return set(re.findall("`([A-Z_]+)`", " ".join(first_cells)))
