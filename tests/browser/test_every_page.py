"""axe-core, in both themes, and the width of every page."""

import re

import pytest

from games.rules.catalogue import GAMES
from tests.support.mails import each_mail
from tests.support.site import ROOT
from tests.tour.inspecting import inspecting

# axe takes turns at a phone's width and a desktop's.
WIDTHS = (360, 1280)
# Mail, htmx's answers, which only gather parts of pages, and two fallbacks.
NO_PAGE = re.compile(
    r"(mail/.*|.*[/_]updates?|table/said|home/stills/plain|allauth/layouts/base)\.html"
)


@pytest.fixture(scope="module")
def chromium_switches():
    """Pages are laid out but never painted, and axe runs for long enough to repay optimising."""
    unpainted = ["--enable-begin-frame-control", "--run-all-compositor-stages-before-draw"]
    return (*unpainted, "--js-flags=--min-semi-space-size=64")


@pytest.fixture
def faults_of(launched_chromium):
    with inspecting(launched_chromium) as faults_of:
        yield faults_of


def test_no_page_has_a_fault(tour, faults_of):
    assert all('<html lang="en"' in page.html for page in tour.distinct)
    found = [
        f"{page.label}: {fault}"
        for number, page in enumerate(tour.distinct)
        for fault in faults_of(page.html, WIDTHS[number % 2], page.path)
    ]
    assert not found, "\n".join(found)


def test_the_check_finds_faults_in_either_theme(tour, faults_of):
    bad = '<p style="width: 900px; color: #222">Hard to read in the dark</p><input>'
    bad += '<p style="color: #ddd">Hard to read in the light</p>'
    small = '<a href="/" aria-label="Small" style="display: block; height: 9px"></a>'
    bad += f"<div>{small}{small}</div>"
    bad += '<details name="sheet"><summary>Sheet</summary><img src="/"></details>'
    bad += "</main><p>Astray</p>"
    sound = tour.distinct[-1].html
    assert faults_of(sound, 360) == []
    faults = faults_of(sound.replace("</main>", bad).replace(' lang="en"', ""), 360)
    rules = ["color-contrast", "html-has-lang", "image-alt", "label", "region", "target-size"]
    assert {fault.split(" at ")[0] for fault in faults if "too wide" not in fault} == {
        "dark: color-contrast",
        *(f"light: {rule}" for rule in rules),
    }
    assert sum("color-contrast" in fault for fault in faults) == 2
    # By another amount at each width.
    assert len({fault.split()[0] for fault in faults if "too wide" in fault}) == 2


def test_a_sheet_is_checked_again_if_it_gains_a_field_with_no_label(tour, faults_of):
    def with_a_sheet(more):
        fields = f"<label>Say <input></label>{more}"
        sheet = f'<details name="sheet"><summary>Talk</summary>{fields}</details>'
        return faults_of(tour.distinct[-1].html.replace("</main>", f"{sheet}</main>"), 360)

    assert with_a_sheet("") == []
    assert "light: label" in " ".join(with_a_sheet("<input>"))


def test_the_tour_draws_every_template(tour):
    folder = ROOT / "templates"
    names = {str(path.relative_to(folder)) for path in folder.rglob("*.html")}
    drawn = {name for page in tour.translated for name in page.templates}
    # What every game replaces is drawn only for a third game, in tests/third_game.
    replaced = {
        name for name in names if all(name.replace("/", f"/{key}/", 1) in names for key in GAMES)
    }
    missing = sorted(name for name in names - drawn - replaced if not NO_PAGE.fullmatch(name))
    assert not missing, " ".join(missing)


def test_no_mail_has_a_fault(faults_of):
    for name, html in each_mail():
        assert faults_of(html, WIDTHS[1]) == [], name
