"""axe-core, in both themes, and the width of every page."""

import re
from contextlib import closing

import pytest

from games.rules.catalogue import GAMES
from tests.support.axe import sideways_scroll, violations
from tests.support.mails import each_mail
from tests.support.site import ROOT, new_site
from tests.tour.distinct import distinct
from tests.tour.showing import showing
from tests.tour.taking import Page, take_tour

# axe takes turns at a phone's width and a desktop's.
WIDTHS = (360, 1280)
NARROWEST, TABLET = 320, 768
# Mail, htmx's answers, which only gather parts of pages, and two fallbacks.
NO_PAGE = re.compile(r"(mail/.*|.*/updates?|home/stills/plain|allauth/layouts/base)\.html")
# The status line sticks to the top, and the browser scrolls the focus only clear of this padding.
STATUS_OVERHANG = """(document.querySelector(".status")?.offsetHeight ?? 0)
  - (parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0)"""


@pytest.fixture(scope="module")
def tour(tmp_path_factory, migrated_site):
    with new_site(tmp_path_factory.mktemp("tour"), like=migrated_site) as site:
        return take_tour(site)


@pytest.fixture
def show(launched_chromium):
    with showing(launched_chromium) as show:
        yield show


def faults(window):
    window.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    yield from violations(window)
    for width in (NARROWEST, TABLET):
        window.set_viewport_size({"width": width, "height": 800})
        if (excess := sideways_scroll(window)) > 0:
            yield f"{excess} px too wide at {width}"
        if (excess := window.evaluate(STATUS_OVERHANG)) > 0:
            yield f"the status line can hide {excess} px of the focus at {width}"


def test_no_page_has_a_fault(tour, show):
    found = [
        f"{page.label}: {fault}"
        for number, page in enumerate(distinct(tour))
        for fault in faults(show(page, WIDTHS[number % 2]))
    ]
    assert not found, "\n".join(found)


def test_the_check_finds_faults_in_either_theme(tour, show):
    bad = '<p style="width: 900px; color: #222">Hard to read in the dark</p><input>'
    bad += '<p class="status" style="height: 200px">Your turn</p></main>'
    page = Page("", "/", tour[-1].html.replace("</main>", bad), [])
    found = {fault.split(" at ")[0] for fault in faults(show(page, 360))}
    assert {"dark: color-contrast", "light: label"} <= found
    assert "light: color-contrast" not in found
    assert any(fault.endswith("px too wide") for fault in found)
    assert any(fault.endswith("px of the focus") for fault in found)


def test_the_tour_draws_every_template(tour):
    folder = ROOT / "templates"
    names = {str(path.relative_to(folder)) for path in folder.rglob("*.html")}
    drawn = {name for page in tour for name in page.templates}
    # What every game replaces is drawn only for a third game, in tests/third_game.
    replaced = {
        name for name in names if all(name.replace("/", f"/{key}/", 1) in names for key in GAMES)
    }
    assert sorted(name for name in names - drawn - replaced if not NO_PAGE.fullmatch(name)) == []


def test_no_mail_has_a_fault(launched_chromium):
    with closing(launched_chromium.new_page()) as window:
        for name, html in each_mail():
            window.set_content(html)
            assert list(faults(window)) == [], name
