import re

from playwright.sync_api import expect

from tests.browser.showdowns import stop_motion
from tests.support.browser import DESKTOP, PHONE, follow, press


def test_a_stranger_keeps_focus_and_address_through_swaps(visitor):
    page = visitor(**PHONE, reduced_motion="no-preference")
    page.goto("/learn/poker")
    page.get_by_role("button", name="Two nines").click(trial=True)
    press(stop_motion(page), "Two nines")
    expect(page.locator(".showdown .plaque")).to_have_css("opacity", "0")
    expect(page.locator("#lesson .note")).to_have_css("opacity", "0")
    expect(page.locator("#lesson-news")).to_be_focused()
    page.locator(".showdown").click()
    expect(page.locator(".showdown .plaque")).to_have_css("opacity", "1")
    expect(page.locator("#lesson .note")).to_have_css("opacity", "1")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(page.locator("#lesson-news")).to_contain_text("You’re caught!")
    page.get_by_role("link", name="Take that back").click()
    press(page, "Two kings")
    expect(page).to_have_url(re.compile("moves=2xK$"))
    page.go_back()
    expect(page.locator("#lesson-news")).to_contain_text("He says there is a king")
    page.go_forward()
    expect(page.locator("#lesson-news")).to_contain_text("Doc raises to two aces")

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


def four_rounds_of_a_duel(site):
    """Three rounds of two bets and a draw, and then a resignation."""
    ivy, jon = site.players("ivy", "jon")
    match = ivy.post("/matches", json={"game": "duel"}).json()
    path = f"/matches/{match['id']}"
    match = jon.post(f"{path}/join").json()
    for move in ["1x3", "1x4", "call"] * 3:
        mover = ivy if match["seats"][match["turn"]]["player"] == "ivy" else jon
        body = {"version": match["version"], "move": move}
        match = mover.post(f"{path}/moves", json=body).raise_for_status().json()
    jon.post(f"{path}/resign").raise_for_status()
    return f"/m/{match['id']}"


def test_a_review_steps_by_key_and_by_link_with_or_without_javascript(site, visitor):
    table, page = four_rounds_of_a_duel(site), visitor(**DESKTOP)

    def expect_move(page, round, move):
        expect(page).to_have_url(f"{table}/review/{round}/{move}")
        said = page.locator(".review-said:visible")
        expect(said).to_contain_text(f"Round {round} of 4 · move {move} of")

    page.goto(table)
    follow(page, "Review")
    expect(page.locator("#review-keys")).to_be_visible()
    loads = []
    page.on("load", loads.append)

    page.keyboard.press("ArrowRight")
    expect_move(page, 1, 2)
    expect(page.locator("#review-said")).to_contain_text("One four")
    expect(page.locator("#review-said")).to_contain_text("Mover’s chance")
    expect(page.locator(".review-moves [aria-current]")).to_contain_text("One four")
    for keys, round, move in (
        (["ArrowRight"] * 5, 3, 1),
        (["ArrowLeft"], 2, 3),
        (["Shift+ArrowLeft"], 2, 1),
        (["End", "ArrowRight"], 4, 1),
        (["Home", "Shift+ArrowRight"], 2, 1),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect_move(page, round, move)
    page.locator(".review-chart a").nth(2).click()
    expect_move(page, 3, 1)
    expect(page.locator(".review-chart [aria-current]")).to_have_attribute("data-round", "3")
    assert loads == []

    page.context.add_cookies([{"name": "display", "value": "keys-off", "url": site.url}])
    page.reload()
    # Not End, which would now scroll the link away between the button's press and its release.
    page.keyboard.press("Shift+ArrowRight")
    follow(page, "Next move")
    expect_move(page, 3, 2)
    follow(page, "Previous move")
    expect_move(page, 3, 1)

    plain = visitor(**PHONE, java_script_enabled=False)
    plain.goto(page.url)
    follow(plain, "Previous move")
    expect_move(plain, 2, 3)
    expect(plain.get_by_text("called “DRAW!”")).to_be_visible()
