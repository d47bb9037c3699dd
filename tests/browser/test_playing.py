import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PASSWORD,
    PHONE,
    call_or_raise,
    expect_live,
    expect_version,
    fill_in_sign_up,
    in_turn_order,
    join,
    name_of,
    open_table,
    pick,
    press,
    send,
    sign_up,
    type_bid,
    version,
)
from tests.support.site import wait_for

pytestmark = pytest.mark.sqlite
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def play_to_the_end(*pages):
    """Nobody reloads: each move must reach the other page by itself."""
    while not pages[0].locator("#result").count():
        mover, watcher = in_turn_order(*pages)
        call_or_raise(mover)
        expect_version(watcher, version(mover))
    return sorted(page.locator("#result h1").inner_text() for page in pages)


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_two_people_sign_up_and_finish_a_poker_match(visitor):
    ada = sign_up(visitor(), "ada")
    link = open_table(ada, "Quick")
    bo = visitor(**DESKTOP, timezone_id="Asia/Tokyo")
    bo.goto(link)
    bo.get_by_role("link", name="Sign up to join").click()
    fill_in_sign_up(bo, "bo")
    expect(bo.get_by_text("Out on reaching 4 cards").first).to_be_visible()
    expect_live(ada, bo)
    expect(bo.locator(".clock")).to_contain_text("JST")

    first, second = in_turn_order(ada, bo)
    expect(first).to_have_title(re.compile(r"^\(1\) Your turn"))
    pick(first, "Two pair", "K", "7")
    expect(first.locator("#read-back")).to_have_text("Two kings and two sevens")
    send(first)
    expect(second.locator(".bidding")).to_contain_text("Two kings and two sevens")
    expect(second).to_have_title(re.compile(r"^\(1\) Your turn"))
    type_bid(second, "KK")
    expect(second.locator("#problem")).to_contain_text("Two kings does not beat two kings and two")
    type_bid(second, "queens")
    press(second, "Three queens")
    send(second)
    expect(first.locator(".bidding")).to_contain_text("Three queens")
    assert fits_the_screen(ada)

    assert play_to_the_end(ada, bo) in (["You win!", "ada wins"], ["You win!", "bo wins"])
    press(ada, "Rematch")
    press(bo, "Accept ada’s rematch")
    expect(ada.locator(".status")).to_contain_text("Round 1")


def test_two_people_meet_in_the_lobby_and_finish_a_duel(regular):
    ada, bo = regular(), regular()
    bo.goto("/lobby")
    expect_live(bo)
    open_table(ada, "Duel", against="Anyone in the lobby")
    bo.get_by_role("link", name="Liars Duel").click()
    press(bo, "Take a seat")
    expect_live(ada, bo)

    first, second = in_turn_order(ada, bo)
    press(first, "8")
    press(first, "2 tokens")
    send(first)
    expect(first.locator(".track li:nth-child(8) .near i")).to_have_count(2)
    expect(second.locator(".track li:nth-child(8) .far i")).to_have_count(2)
    assert fits_the_screen(ada)
    results = play_to_the_end(ada, bo)
    assert results == ["A draw", "A draw"] or results[0] == "You win!"
    expect(ada.locator(".shots li").first).to_be_visible()


def test_a_match_against_a_bot_with_javascript_off(visitor):
    page = sign_up(visitor(**PHONE, java_script_enabled=False), "dee")
    press(page.get_by_role("group", name="Liar’s Poker against a bot"), "Easy")
    page.get_by_label("Message").fill("No scripts here")
    press(page, "Send")
    expect(page.locator("#chat-lines")).to_contain_text("No scripts here")

    def my_turn_or_the_end():
        page.get_by_role("link", name="Look for new moves").click()
        page.wait_for_load_state()
        return page.locator("#picker, #result").count()

    wait_for(my_turn_or_the_end, "the bot")
    type_bid(page, "four aces")
    expect(page.locator("#read-back")).to_have_text("Four aces")
    send(page)
    while wait_for(my_turn_or_the_end, "the bot") and not page.locator("#result").count():
        call_or_raise(page)
    expect(page.locator("#result h1")).to_have_text(re.compile("You win!|Easy bot wins"))


def test_the_longest_bid_takes_five_taps_of_a_thumb_at_a_full_table(visitor, regular):
    page = sign_up(visitor(), "a-name-of-thirty-wide-WWWWWWWW")
    other = regular()
    page.goto("/new")
    page.get_by_text("More options").click()
    for preset, shown, hidden in (("Duel", "Health", "Seats"), ("Classic", "Seats", "Health")):
        page.get_by_role("radio", name=preset).check()
        expect(page.get_by_label(shown)).to_be_visible()
        expect(page.get_by_label(hidden)).to_be_hidden()
    page.get_by_label("First hand").select_option("4")
    page.get_by_label("Face-up cards").select_option("5")
    page.get_by_label("Seats").select_option("8")
    press(page, "Open the table")
    join(other, page.locator("#invitation").input_value())
    for seated in range(3, 9):
        press(page.get_by_role("group", name="Add a bot"), "Easy")
        expect(page.locator(".seat:not(.vacant)")).to_have_count(min(seated, 7))

    def a_turn_with_straight_flushes_left():
        for each in (page, other):
            if each.get_by_role("button", name="Straight flush", exact=True).count():
                return each
            if each.locator("#picker").count():
                call_or_raise(each)
        return None

    mover = wait_for(a_turn_with_straight_flushes_left, "a turn")
    assert fits_the_screen(page)
    sizes = mover.locator("#picker button").evaluate_all("all => all.map(b => b.offsetHeight)")
    assert min(sizes) >= 44
    pick(mover, "Straight flush", "12 cards", "3 to A", "♠ spades")
    expect(mover.locator("#read-back")).to_contain_text("twelve-card straight flush in spades")
    expect(mover.locator("#send button")).to_be_in_viewport(ratio=1)
    send(mover)


def tap_without_scrolling(control):
    expect(control).to_be_in_viewport(ratio=1)
    control.tap()


def test_three_pages_lead_from_a_link_to_a_first_bid(visitor, regular):
    friend = regular()
    link = open_table(friend, "Classic")
    invitation = f"{name_of(friend)} invites you to play"
    newcomer, pages = visitor(**SMALL_PHONE), []
    newcomer.on("domcontentloaded", lambda page: pages.append(page.url))

    newcomer.goto(link)
    expect(newcomer.locator("h1")).to_have_text(invitation)
    expect(newcomer.get_by_role("img", name="You bid three kings")).to_be_in_viewport(ratio=1)
    expect(newcomer.locator("main .primary")).to_have_count(1)
    tap_without_scrolling(newcomer.get_by_role("link", name="Sign up to join"))

    expect(newcomer.get_by_text(invitation)).to_be_in_viewport(ratio=1)
    expect(newcomer.locator("main input:visible")).to_have_count(3)
    for label, typed in {"Name": "cy", "Email": "cy@example.org", "Password": PASSWORD}.items():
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
