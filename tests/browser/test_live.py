import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    call_or_raise,
    expect_live,
    expect_version,
    in_turn_order,
    join,
    open_table,
    pick,
    press,
    sign_up,
    version,
)


def seated(visitor, *names):
    host, *guests = pages = [sign_up(visitor(), name) for name in names]
    link = open_table(host, "Classic", seats=len(names))
    for guest in guests:
        join(guest, link)
    expect_live(*pages)
    return in_turn_order(*pages)


def say(page, text):
    page.get_by_label("Message").fill(text)
    press(page, "Send")
    expect(page.get_by_label("Message")).to_have_value("")


def test_an_update_wipes_no_half_built_bid_or_half_typed_message(visitor):
    mover, *others = seated(visitor, "ada", "bo", "cy")
    # The deal after a resignation is opened from the leaver's left, so this one hands it back.
    on_the_right = mover.locator(".seats .name").last.inner_text()
    leaver = next(page for page in others if page.locator(".me").inner_text() == on_the_right)
    pick(mover, "Two pair", "K")
    mover.get_by_label("Type your move").fill("three ki")
    message = mover.get_by_label("Message")
    message.fill("I was about to s")

    say(leaver, "I give up")
    expect(mover.locator("#chat-lines li")).to_have_count(1)
    typing_at = message.bounding_box()["y"]
    leaver.get_by_text("Resign", exact=True).click()
    press(leaver, "Yes, resign")
    expect_version(mover, 2)

    expect(mover.locator(".trail")).to_contain_text("Two pair › K")
    expect(mover.get_by_label("Type your move")).to_have_value("three ki")
    expect(message).to_have_value("I was about to s")
    expect(message).to_be_focused()
    assert message.bounding_box()["y"] == pytest.approx(typing_at, abs=2)
    expect(mover.locator("#chat-lines li")).to_have_count(1)


def test_presence_and_a_reveal_that_waits_for_whoever_left(visitor):
    first, second = seated(visitor, "ada", "bo")
    expect(second.locator(".seats .presence")).to_have_attribute("title", "At the table")
    call_or_raise(first)
    table = first.url
    first.goto("/rules/poker")
    expect(second.locator(".seats .presence")).to_have_attribute("title", "Away")
    call_or_raise(second)
    say(second, "Come back and see this")

    first.goto(table)
    expect(first.locator("#catch-up")).to_contain_text("You bid three high")
    expect(first.locator(".peek")).to_contain_text("Come back and see this")
    first.get_by_role("button", name="Got it").click()
    expect(first.locator("#catch-up")).to_have_count(0)


def test_a_move_is_sent_although_updates_are_under_way_and_more_are_owed(visitor):
    first, second = seated(visitor, "ada", "bo")
    first.locator("#choices .quick button").first.click()
    expect(first.locator("#send")).to_be_visible()
    held = []
    first.route("**/updates*", lambda route: held.append(route))
    for _ in range(3):
        first.evaluate("window.dispatchEvent(new Event('online'))")
    first.locator("#send button").click()
    expect_version(second, 2)
    assert held


def test_a_dropped_socket_reconnects_and_catches_up(visitor, site):
    first, second = seated(visitor, "ada", "bo")
    second.context.set_offline(True)
    site.kill()
    expect(first.locator("#offline")).to_be_visible()
    site.start()
    call_or_raise(first)
    say(first, "Are you there?")
    assert version(second) == 1

    second.context.set_offline(False)
    expect_version(second, 2)
    expect(second.locator("#chat-lines")).to_contain_text("Are you there?")
    for page in (first, second):
        expect(page.locator("#live")).to_have_attribute("data-connected", "", timeout=20_000)
    expect(second.locator("#offline")).to_be_hidden()
    call_or_raise(second)
    expect_version(first, 3)


def test_a_challenge_reaches_an_open_home_page(visitor):
    ada, bo = sign_up(visitor(), "ada"), sign_up(visitor(), "bo")
    expect_live(bo)
    ada.goto("/players/bo")
    ada.get_by_role("link", name="Challenge").click()
    press(ada, "Open the table")
    bo.get_by_role("link", name="Answer").click()
    press(bo, "Accept")
    expect(ada.locator(".status")).to_contain_text("Round 1")


def test_signing_out_in_one_tab_signs_the_others_out(visitor):
    home = sign_up(visitor(), "ada")
    expect_live(home)
    other = home.context.new_page()
    other.goto("/accounts/logout/")
    press(other, "Sign out")
    expect(home.locator(".masthead")).to_contain_text("Sign in")
