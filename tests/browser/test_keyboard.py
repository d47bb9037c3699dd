import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    expect_live,
    expect_version,
    sign_in,
    version,
)


@pytest.fixture
def sit_down(site, visitor):
    """Lays the tables, and returns a page for each of two new players, and the tables' paths."""

    def lay(names, *plans):
        *sessions, paths = json.loads(
            site.shell(f"from tests.browser.regulars import lay; lay({names!r}, {plans!r})")
        )
        pages = [sign_in(visitor(**DESKTOP), site, session) for session in sessions]
        return *pages, paths

    return lay


def choose(page, key, read_back=""):
    page.keyboard.press(key)
    expect(page.locator("#read-back")).to_contain_text(read_back)
    expect(page.locator("#send button")).to_be_focused()


def send(page):
    before = version(page)
    page.keyboard.press("Enter")
    expect_version(page, before + 1)


def go_on(page, key, path):
    page.keyboard.press(key)
    page.wait_for_url(f"**{path}")


def spoken(page):
    """What has been announced since this was last asked."""
    return page.locator("#announcer p").evaluate_all(
        "all => all.map(each => (each.remove(), each.textContent))"
    )


def test_a_regular_clears_every_turn_by_keyboard(sit_down, site):
    page, _, paths = sit_down(
        ("gus", "hal"),
        ("poker", {}, ["1x3"]),
        ("duel", {}, ["1x3"]),
        ("poker", {"start_cards": 2, "out_at": 3}, ["4xA"]),
        ("poker", {}, ["1x3", "call"]),
    )
    keys, onward = page.keyboard, page.locator("#next-match")
    page.goto("/")
    keys.press("?")
    expect(page.get_by_text("Choose the lowest raise")).to_be_visible()
    for path in (*paths, paths[0]):
        go_on(page, "n", path)
    keys.press("?")
    expect(page.get_by_text("Turn these keys off")).to_be_in_viewport(ratio=1)
    keys.press("Escape")
    expect(page.get_by_text("Choose the lowest raise")).to_be_hidden()

    keys.press("b")
    keys.type("three crowns")
    keys.press("Enter")
    expect(page.locator("#say")).to_have_attribute("aria-invalid", "true")
    assert spoken(page) == [page.locator("#problem").text_content()]
    keys.press("Escape")
    keys.press("b")
    keys.type("KK")
    keys.down("Enter")
    expect(page.locator("#send button")).to_be_focused()
    keys.down("Enter")  # Still held, so it sends nothing.
    keys.up("Enter")
    choose(page, "c", "Three high")
    keys.press("Escape")
    expect(page.locator("#picker .call")).to_have_text("Bullshit!")
    choose(page, "r", "Four high")
    send(page)
    expect(onward).to_be_focused()
    # Before the page loads: on a busy machine a key press can overtake a new route.
    held = []
    page.route("**/move", lambda route: held.append(route))
    go_on(page, "Enter", paths[1])

    keys.press("c")
    expect(page.locator("#problem")).not_to_be_empty()
    choose(page, "r", "Two threes")
    keys.press("Enter")
    keys.press("n")  # It waits for the move's answer.
    expect(page.locator("#pending")).to_be_visible()
    held[0].continue_()
    page.wait_for_url(f"**{paths[2]}")
    page.unroute("**/move")

    choose(page, "c")
    send(page)
    expect(page.locator("#result")).to_be_in_viewport()
    expect(onward).to_be_focused()
    expect(onward).to_be_in_viewport(ratio=1)
    page.context.add_cookies([{"name": "display", "value": "keys-off", "url": site.url}])
    page.reload()
    onward.focus()
    go_on(page, "Enter", f"{paths[3]}#say")

    expect(page.locator("#say")).to_be_focused()
    page.locator("#picker").press("t")
    expect(page.locator("#picker")).to_be_focused()
    keys.press("Tab")
    choose(page, "Enter", " high")
    send(page)
    expect(page.get_by_text("No match is waiting for you")).to_be_focused()


def test_a_whole_match_is_spoken_once_and_the_focus_follows_it(sit_down):
    rules = {"start_cards": 1, "out_at": 3, "wild_twos": False}
    ann, ben, (path,) = sit_down(("ann", "ben"), ("poker", rules, []))
    ann.clock.install()
    for page in (ann, ben):
        page.goto(path)
    expect_live(ann, ben)

    def play(mover, watcher, key):
        choose(mover, key)
        send(mover)
        expect_version(watcher, version(mover))

    def bluff(count):
        """On a rank that ann does not hold, so that she loses."""
        hand = ann.get_by_role("group", name="Your hand").aria_snapshot()
        rank = next(rank for rank in ("king", "queen", "jack") if rank not in hand)
        ann.keyboard.type(f"b{count} {rank}s")
        play(ann, ben, "Enter")
        return f"{count} {rank}s"

    ann.clock.fast_forward("50:00")
    ann.clock.fast_forward("01:00")
    (warning,) = spoken(ann)
    assert warning.startswith("Your time is running out.")
    ben.locator("#about-sheet > summary").press("Enter")
    ben.get_by_text("Offer to call it off").press("Enter")
    bid = bluff("two")
    assert spoken(ann) == [f"You say {bid}."]
    assert spoken(ben) == [f"ann says {bid}.", "Your turn."]
    expect(ben.get_by_text("Offer to call it off")).to_be_focused()
    expect(ben.get_by_text("If everyone agrees")).to_be_visible()

    ben.keyboard.type("tno chance\n")
    expect(ann.locator("#announcer")).to_have_text("ben no chance")
    expect(ben.locator("#chat-lines li")).to_have_count(1)
    ann.locator("#cleared").evaluate("note => (note.isTheSame = true)")
    with ann.expect_request_finished(lambda request: "/updates" in request.url):
        ann.evaluate("window.dispatchEvent(new Event('online'))")
    assert ann.evaluate("document.activeElement.isTheSame")
    assert (spoken(ann), spoken(ben)) == (["ben no chance"], [])

    ben.keyboard.press("Escape")
    play(ben, ann, "c")
    heard = " ".join(spoken(ben))
    assert re.fullmatch(
        r"How round 1 ended .+ short.+ Round 2, with 3 cards in play. "
        r"Your hand: [a-z ]+\. Your turn.",
        heard,
    )
    assert heard.count("Bullshit!") == 1
    expect(ben.locator("#picker")).to_be_focused()
    ben.keyboard.press("g")
    expect(ben.locator(".showdown")).to_have_count(0)
    expect(ben.locator("#picker")).to_be_focused()
    assert spoken(ben) == []
    play(ben, ann, "r")
    expect(ann.locator("#picker")).to_be_focused()

    bluff("three")
    spoken(ben)
    play(ben, ann, "c")
    heard = spoken(ben)
    assert heard[0] == "How round 2 ended"
    assert heard.count("You win!") == 1
    expect(ben.locator("#result")).to_be_focused()


def test_the_masthead_keeps_to_one_line_with_twenty_turns_and_a_long_name(sit_down):
    page, _, _ = sit_down(("eve", "fay"), ("poker", {}, []))
    page.goto("/rules/poker")
    page.locator("#turn-count").evaluate("count => (count.textContent = 20)")
    page.locator(".masthead .me").evaluate("name => (name.textContent = 'W'.repeat(30))")
    for width in (320, 360, 768, 896, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".masthead").bounding_box()["height"] < 50, width
