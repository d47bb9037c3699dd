import re

from tests.support.site import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def links(page):
    """Each as the file and the heading that it leads to."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
        name, _, heading = link.partition("#")
        yield (page.parent / name).resolve() if name else page, heading


def headings(page):
    titles = re.findall("^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {target.name}#{heading}"
        for page in PAGES
        for target, heading in links(page)
        if not target.exists() or (heading and heading not in headings(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


def test_every_make_command_exists():
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    named = {name for page in PAGES for name in re.findall("`make ([a-z-]+)", page.read_text())}
    assert {"run", "test"} <= named <= set(targets)


def test_every_path_that_a_page_names_exists():
    folders = "accounts|games|liars|templates|tests|tools"
    named = {
        path
        for page in PAGES
        for path in re.findall(rf"`((?:{folders})/[\w./]+)`", page.read_text())
    }
    # Reds is the example of a game that has yet to be added.
    assert {path for path in named if not (ROOT / path).exists() and "reds" not in path} == set()


def test_every_module_that_a_page_runs_exists():
    named = {name for page in PAGES for name in re.findall(r"python -m ([\w.]+)", page.read_text())}
    paths = {name: ROOT / name.replace(".", "/") for name in named}
    missing = {
        name
        for name, path in paths.items()
        if not (path.with_suffix(".py").exists() or (path / "__main__.py").exists())
    }
    assert named
    assert missing == set()
