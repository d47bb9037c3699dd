import re

from playwright.sync_api import expect

from tests.support.browser import follow, press


def test_a_stranger_learns_poker_and_explores_the_odds(visitor):
    page = visitor()
    page.goto("/")
    page.get_by_role("link", name="Learn it in two minutes").first.click()
    press(page, "Two nines")
    expect(page.locator("#lesson-news")).to_contain_text("You lost: the bid was false")
    expect(page.locator("#lesson-news")).to_be_focused()
    page.get_by_role("link", name="Take that back").click()
    for choice in ("Two kings", "Bullshit!", "Deal round 2", "Three queens"):
        press(page, choice)
    expect(page).to_have_url(re.compile(r"moves=2xK\.call\.deal\.3xQ$"))
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()

    follow(page, "The full rules")
    follow(page, "Odds")
    pairs, typed = page.locator("#pair"), page.get_by_label("Type the cards")
    pairs.locator("summary").click()
    king = page.get_by_role("checkbox", name="king of spades")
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
