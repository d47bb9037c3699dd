from playwright.sync_api import expect

from tests.support.browser import DESKTOP, expect_live, follow, press, sign_up


def test_a_club_is_set_up_played_and_corrected_from_its_pages(site, visitor):
    boss = sign_up(visitor(**DESKTOP), "boss")
    site.run("token", "--organiser", "boss")
    ada, bo = (sign_up(visitor(), name) for name in ("ada", "bo"))

    follow(boss, "Ladders")
    follow(boss, "New ladder")
    boss.get_by_label("Name", exact=True).fill("Friday Club")
    boss.get_by_role("radio", name="Duel").check()
    boss.get_by_label("By invitation only").check()
    press(boss, "Create the ladder")
    boss.get_by_label("Paste names").fill("ada, bo")
    press(boss, "Invite")
    expect(boss.get_by_text("Invited: 2.")).to_be_visible()

    for page in (ada, bo):
        press(page, "Menu")
        follow(page, "Ladders")
        page.get_by_role("link", name="Friday Club").click()
        press(page, "Join the ladder")
        press(page, "Find me matches")
        expect(page.get_by_text("You will be seated")).to_be_visible()
    for page in (ada, bo):
        page.goto("/")
        page.get_by_role("link", name="Rated").click()
    expect(ada.locator("#about")).to_contain_text("drawn by the ladder")
    expect_live(ada, bo)

    bo.goto("/ladders/friday-club")
    press(bo, "Stop")
    bo.goto(ada.url)
    bo.get_by_text("Resign", exact=True).click()
    press(bo, "Yes, resign")
    expect(ada.locator("#rating")).to_contain_text("Why you got +20.0")

    follow(boss, "Results")
    boss.get_by_role("link", name="ada").click()
    boss.get_by_label("Reason").fill("A test match")
    press(boss, "Void the result")
    expect(ada.locator("#rating")).to_contain_text("This result is void")
    assert "Every rating is as its results give" in site.run("verify").stdout
