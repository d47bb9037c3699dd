"""A showdown in a real browser. No test waits for its motion, which is wound on by hand."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.showdowns import stop_motion, wind_to
from tests.support.browser import PHONE, bid, call, expect_live, expect_version, press, sign_in

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}, "reduced_motion": "no-preference"}
CROWDED = {"rules": {"start_cards": 4, "out_at": 6, "board": 4}}
PLANS = {
    "live": (2, ["1xA"], {"seconds_per_move": 600}),
    "last": (2, ["1xA"], {"rules": {"out_at": 3}}),
    "crowded": (8, ["1xA", "call", "1xA", "call", "straight13:A", "call"], CROWDED),
}
_BOXES = """parts => parts.map(part => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  return { left, right, top, bottom };
})"""


@pytest.fixture(scope="module")
def laid(site):
    calls = "; ".join(f"lay_table{plan}" for plan in PLANS.values())
    printed = site.shell(f"from tests.browser.regulars import lay_table; {calls}")
    return dict(zip(PLANS, map(json.loads, printed.splitlines()), strict=True))


@pytest.fixture
def sit(site, visitor, laid):
    def open_page(table, place, **options):
        path, sessions = laid[table]
        page = sign_in(visitor(**SMALL_PHONE | options), site, sessions[place])
        page.goto(path)
        return page

    return open_page


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 0 and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"])


def test_each_showdown_plays_whole_and_in_turn_whatever_arrives_meanwhile(sit):
    caller, bidder = sit("live", 0), sit("live", 1)
    watcher = stop_motion(sit("live", 1))
    bidder.evaluate("Object.defineProperty(document, 'hidden', { value: true, writable: true })")
    expect_live(caller, bidder, watcher)
    showing = watcher.locator(".showdown:visible")
    call(caller)
    expect(showing.locator(".tally b")).to_have_text("0")
    expect(showing.locator(".plaque")).to_have_css("opacity", "0")
    expect(watcher.locator("#announcer")).to_contain_text("You bid ace high.")
    wind_to(watcher, 3000)

    expect(bidder.locator(".showdown:not(.begun)")).to_have_attribute("data-occasion", "missed")
    bidder.evaluate(
        "document.hidden = false; document.dispatchEvent(new Event('visibilitychange'))"
    )
    expect(bidder.locator(".showdown.begun")).to_have_count(1)
    opener, other = sorted((caller, bidder), key=lambda page: not page.locator("#picker").count())
    bid(opener, "two aces")
    expect(opener.locator(".showdown")).to_have_count(0)
    call(other)
    expect_version(watcher, 5)
    expect(showing).to_have_attribute("data-round", "1")
    expect(showing.locator(".plaque")).to_have_css("opacity", "1")

    wind_to(watcher, 4000)
    expect(showing).to_have_attribute("data-round", "2")
    expect(showing.locator(".plaque")).to_have_css("opacity", "0")
    showing.locator(".scene").tap()
    expect(watcher.locator(".showdown")).to_have_count(0)
    expect(watcher.locator("#announcer").get_by_text("How round 1 ended")).to_have_count(1)


def test_the_result_waits_for_the_showdown_and_a_key_skips_to_it(sit):
    caller = stop_motion(sit("last", 0))
    press(caller, "Bullshit!")
    caller.locator("#send button").press("Enter")
    way_on = caller.locator(".spoiler", has_text="Rematch")
    expect(caller.locator(".showdown.begun")).to_be_visible()
    wind_to(caller, 3000)
    expect(caller.locator(".showdown.decided")).to_be_visible()
    expect(way_on).to_have_css("opacity", "0")
    with caller.expect_response("**/seen"):
        caller.keyboard.press("Space")
    expect(way_on).to_have_css("opacity", "1")
    caller.reload()
    expect(caller.locator(".showdown")).to_have_count(0)


@pytest.mark.parametrize("still", [{"reduced_motion": "reduce"}, {"java_script_enabled": False}])
def test_a_full_table_fits_a_phone_as_a_still_picture_and_leads_back(sit, still):
    page = sit("crowded", 0, **still)
    expect(page.locator(".shown-cards .card:visible")).to_have_count(38)
    expect(page.locator(".plaque")).to_have_css("opacity", "1")
    [scene] = page.locator(".scene").evaluate_all(_BOXES)
    parts = page.locator(".shown-seat, .count-up > *").evaluate_all(_BOXES)
    assert not any(overlap(*pair) for pair in combinations(parts, 2))
    assert max(part["bottom"] for part in parts) <= scene["bottom"]
    cards = page.locator(".shown-cards .card").evaluate_all(_BOXES)
    assert min(card["right"] - card["left"] for card in cards) >= 18

    page.locator(".showdown .earlier").click()
    expect(page.locator(".showdown")).to_have_attribute("data-round", "2")
