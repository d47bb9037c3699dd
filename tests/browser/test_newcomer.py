"""A newcomer on a small phone, sent a link by a friend."""

import re

from playwright.sync_api import expect

from tests.support.browser import (
    PASSWORD,
    PHONE,
    call_or_raise,
    expect_live,
    in_turn_order,
    open_table,
    send,
    sign_up,
)

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def tap_without_scrolling(control):
    expect(control).to_be_in_viewport(ratio=1)
    control.tap()


def test_three_pages_lead_from_a_link_to_a_first_bid(visitor):
    friend = sign_up(visitor(), "ada")
    link = open_table(friend, "Classic")
    newcomer, pages = visitor(**SMALL_PHONE), []
    newcomer.on("domcontentloaded", lambda page: pages.append(page.url))

    newcomer.goto(link)
    expect(newcomer.locator("h1")).to_have_text("ada invites you to play")
    expect(newcomer.get_by_role("img", name="You bid three kings")).to_be_in_viewport(ratio=1)
    expect(newcomer.locator("main .primary")).to_have_count(1)
    tap_without_scrolling(newcomer.get_by_role("link", name="Sign up to join"))

    expect(newcomer.get_by_text("ada invites you to play")).to_be_in_viewport(ratio=1)
    expect(newcomer.locator("main input:visible")).to_have_count(3)
    for label, typed in {"Name": "bo", "Email": "bo@example.org", "Password": PASSWORD}.items():
        newcomer.get_by_label(label).fill(typed)
    tap_without_scrolling(newcomer.get_by_role("button", name="Sign up and sit down"))

    expect_live(friend, newcomer)
    if in_turn_order(friend, newcomer)[0] is friend:
        expect(newcomer.get_by_text("While you wait for your turn")).to_be_visible()
        call_or_raise(friend)
    newcomer.locator("#choices .quick button").first.tap()
    expect(newcomer.get_by_text("While you wait for your turn")).to_have_count(0)
    send(newcomer)
    expect(friend).to_have_title(re.compile("Your turn"))
    assert len(pages) == 3, pages
