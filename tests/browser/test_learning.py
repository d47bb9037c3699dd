import re

from playwright.sync_api import expect

from tests.support.browser import press


def test_a_stranger_keeps_focus_and_address_through_swaps(visitor):
    page = visitor()
    page.goto("/learn/poker")
    press(page, "Two nines")
    expect(page.locator("#lesson-news")).to_contain_text("You lost: the bid was false")
    expect(page.locator("#lesson-news")).to_be_focused()
    page.get_by_role("link", name="Take that back").click()
    press(page, "Two kings")
    expect(page).to_have_url(re.compile("moves=2xK$"))

    page.goto("/odds")
    pairs, typed = page.locator(".odds-sheet details").nth(1), page.get_by_label("Type the cards")
    pairs.locator("summary").click()
    king = page.get_by_role("checkbox", name="king of spades")
    assert min(king.bounding_box()[side] for side in ("width", "height")) >= 44
    king.press("Space")
    expect(page.locator("#odds-status")).to_contain_text("1 known card")
    expect(pairs).to_have_attribute("open", "")
    expect(king).to_be_focused()

    typed.fill("kx")
    typed.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“kx” is not a card")
    expect(typed).to_have_value("kx")
    typed.fill("kd")
    typed.press("Enter")
    expect(page.get_by_role("checkbox", name="king of diamonds")).to_be_checked()
    expect(typed).to_be_focused()
    expect(typed).to_have_value("")
    expect(page.get_by_role("alert")).to_be_hidden()

    page.get_by_label("Look up one bid").fill("KK")
    press(page, "Look up")
    expect(page.locator("#looked-up")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#looked-up .odds-big")).to_have_text(["60.1%", "100%"])
    assert page.evaluate("document.documentElement.scrollWidth") == 390
