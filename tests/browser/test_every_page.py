"""axe-core, in both themes, and the width of every page."""

import re
from contextlib import closing

import pytest

from games.rules.catalogue import GAMES
from tests.support.axe import sideways_scroll, violations
from tests.support.mails import each_mail
from tests.support.site import ROOT
from tests.tour.showing import showing
from tests.tour.taking import Page

# axe takes turns at a phone's width and a desktop's.
WIDTHS = (360, 1280)
NARROWEST, TABLET = 320, 768
# Mail, htmx's answers, which only gather parts of pages, and two fallbacks.
NO_PAGE = re.compile(
    r"(mail/.*|.*[/_]updates?|table/said|home/stills/plain|allauth/layouts/base)\.html"
)
# A table's sheets open one at a time, and may cover the rest of the page.
SHEETS = "details[name='sheet']"


@pytest.fixture(scope="module")
def chromium_switches():
    """Pages are laid out but never painted, which was a third of the work."""
    return ["--enable-begin-frame-control", "--run-all-compositor-stages-before-draw"]


@pytest.fixture
def show(launched_chromium):
    with showing(launched_chromium) as show:
        yield show


def faults(window, looks_checked):
    window.locator(f"details:not({SHEETS})").evaluate_all("all => all.forEach(d => d.open = true)")
    yield from violations(window, looks_checked)
    for sheet in window.query_selector_all(SHEETS):
        sheet.evaluate("sheet => sheet.open = true")
        yield from violations(window, looks_checked, within=sheet)
    for width in (NARROWEST, TABLET):
        window.set_viewport_size({"width": width, "height": 800})
        if (excess := sideways_scroll(window)) > 0:
            yield f"{excess} px too wide at {width}"


def test_no_page_has_a_fault(tour, show):
    assert all('<html lang="en"' in page.html for page in tour.distinct)
    looks_checked = set()
    found = [
        f"{page.label}: {fault}"
        for number, page in enumerate(tour.distinct)
        for fault in faults(show(page, WIDTHS[number % 2]), looks_checked)
    ]
    assert not found, "\n".join(found)


def test_the_check_finds_faults_in_either_theme(tour, show):
    bad = '<p style="width: 900px; color: #222">Hard to read in the dark</p><input>'
    bad += '<details name="sheet"><summary>Sheet</summary><img src="/"></details></main>'
    page = Page("", "/", tour.distinct[-1].html.replace("</main>", bad), [])
    looks_checked = set()
    assert list(faults(show(tour.distinct[-1], 360), looks_checked)) == []
    found = {fault.split(" at ")[0] for fault in faults(show(page, 360), looks_checked)}
    assert {"dark: color-contrast", "light: label", "light: image-alt"} <= found
    assert "light: color-contrast" not in found
    # By another amount at each width.
    assert sum(fault.endswith("px too wide") for fault in found) == 2


def test_the_tour_draws_every_template(tour):
    folder = ROOT / "templates"
    names = {str(path.relative_to(folder)) for path in folder.rglob("*.html")}
    drawn = {name for page in tour.distinct for name in page.templates}
    # What every game replaces is drawn only for a third game, in tests/third_game.
    replaced = {
        name for name in names if all(name.replace("/", f"/{key}/", 1) in names for key in GAMES)
    }
    missing = sorted(name for name in names - drawn - replaced if not NO_PAGE.fullmatch(name))
    assert not missing, " ".join(missing)


def test_no_mail_has_a_fault(launched_chromium):
    with closing(launched_chromium.new_page()) as window:
        for name, html in each_mail():
            window.set_content(html)
            assert list(faults(window, set())) == [], name
