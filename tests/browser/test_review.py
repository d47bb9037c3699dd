from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, follow


def four_rounds_of_a_duel(site):
    """Three rounds of two bets and a draw, and then a resignation."""
    ada, bo = site.players("ada", "bo")
    match = ada.post("/matches", json={"game": "duel"}).json()
    path = f"/matches/{match['id']}"
    match = bo.post(f"{path}/join").json()
    for move in ["1x3", "1x4", "call"] * 3:
        mover = ada if match["seats"][match["turn"]]["player"] == "ada" else bo
        body = {"version": match["version"], "move": move}
        match = mover.post(f"{path}/moves", json=body).raise_for_status().json()
    bo.post(f"{path}/resign").raise_for_status()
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
    expect(plain.get_by_text("The lower bet fires first")).to_be_visible()
