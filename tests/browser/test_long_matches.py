from playwright.sync_api import expect

from tests.support import browser
from tests.support.browser import press


def two_at_a_table(visitor):
    ada, bo = browser.sign_up(visitor(), "ada"), browser.sign_up(visitor(), "bo")
    browser.join(bo, browser.open_table(ada, "Classic"))
    browser.expect_live(ada, bo)
    return browser.in_turn_order(ada, bo)


def test_a_standing_order_answers_and_a_pause_reaches_the_other_page(visitor):
    first, second = two_at_a_table(visitor)
    second.get_by_text("Leave a standing order").click()
    second.get_by_label("Otherwise raise to").fill("kings")
    press(second, "Set the order")
    expect(second.locator("#problem")).to_contain_text("could be")
    second.get_by_label("Otherwise raise to").fill("KK")
    press(second, "Set the order")
    expect(second.locator("#order summary")).to_contain_text("raise to two kings if that is legal")
    expect(second.locator("#problem")).to_be_empty()

    second.get_by_text("Offer a pause").click()
    browser.call_or_raise(first)
    browser.expect_version(first, 3)
    browser.expect_version(second, 3)
    expect(first.locator(".bidding")).to_contain_text("two kings", ignore_case=True)

    press(second, "Offer to pause")  # Its form has stayed open through both moves.
    press(first, "Agree")
    expect(second.locator(".status .clock")).to_have_text("Paused")
    press(second, "Resume")
    expect(first.locator(".status .clock")).to_contain_text("until")


def test_the_estimate_follows_the_form(visitor):
    page = browser.sign_up(visitor(), "ada")
    page.goto("/new")
    expect(page.locator("#length")).not_to_contain_text("long")
    page.get_by_label("Seats").select_option("8")
    expect(page.locator("#length")).to_contain_text("That is long. Quick")
