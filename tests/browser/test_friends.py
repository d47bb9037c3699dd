"""An evening of four friends, none of whom has an account."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PUSH_TIMEOUT,
    SHORT_PHONE,
    call_or_raise,
    expect_live,
    expect_version,
    fill_in_sign_up,
    follow,
    press,
    raise_lowest,
    resign,
    say,
    version,
)

NAMES = ["Zoë", "Sam O’Neil", "美咲", "Иван"]
# Enter counts as a tap, and the letters of a name or a code do not.
COUNT_TAPS = """
const count = () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1);
addEventListener("pointerdown", count, true);
addEventListener("keydown", (event) => event.key === "Enter" && count(), true);
"""


@pytest.fixture(autouse=True)
def patience():
    """All the pages load at once after a deal, which a busy machine is slow to do."""
    expect.set_options(timeout=90_000)
    yield
    expect.set_options(timeout=PUSH_TIMEOUT)


def taps(page):
    return page.evaluate("Number(sessionStorage.taps)")


def enter(field, words):
    """As a person would, with a tap first unless the field is ready for typing."""
    expect(field).to_be_in_viewport(ratio=1)
    if field.get_attribute("autofocus") is None:
        field.tap()
    expect(field).to_be_focused()
    field.page.keyboard.insert_text(words)
    field.page.keyboard.press("Enter")


def expect_a_new_deal(pages, seats):
    """Nobody reloads or taps: each page follows the deal by itself."""
    for page in pages:
        expect(page.locator("#play .seat")).to_have_count(seats)
        expect_version(page, 1)
    expect_live(*pages)


def mover(pages, at_version):
    """None once the match is over. The pages have to catch up by themselves."""
    for page in pages:
        expect_version(page, at_version)
        if page.locator("#picker").count():
            return page
    return None


def play_to_the_end(pages, at_version):
    while page := mover(pages, at_version):
        call_or_raise(page)
        at_version = version(page)
    for page in pages:
        expect(page.locator("#result")).to_be_attached()


def score(page):
    """By name, the matches played and won, and the points."""
    rows = page.locator("#lead .room-score tbody tr")
    expect(rows).to_have_count(len(NAMES))
    cells = rows.evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")
    return {row[1]: [int(figure) for figure in row[2:]] for row in cells}


def test_friends_play_two_matches_and_one_keeps_the_score(site, visitor):
    phones = [visitor(**SHORT_PHONE) for _ in NAMES]
    for phone in phones:
        phone.add_init_script(COUNT_TAPS)
    host, by_code, by_link, latecomer = phones
    punctual = phones[:3]

    host.goto("/")
    for name in ("Play with friends", "Play now", "Join"):
        expect(host.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    enter(host.get_by_label("Your name"), NAMES[0])
    link, code = host.locator("#room-link").input_value(), host.locator(".room-code").inner_text()
    by_code.goto("/")
    enter(by_code.get_by_label("A room’s code"), " ".join(code.upper().split()))
    by_code.wait_for_url(link)
    by_link.goto(link)
    for friend, name in zip((by_code, by_link), NAMES[1:3], strict=True):
        enter(friend.get_by_label("Your name"), name)
        expect(host.locator("#people")).to_contain_text(name)

    # Only to shorten the test, so these taps are not counted.
    needed = taps(host)
    host.locator("#change-terms summary").tap()
    host.get_by_role("radio", name="Quick").check()
    press(host, "Save")
    expect(host.locator("#change-terms summary")).to_contain_text("Quick")
    host.evaluate("taps => (sessionStorage.taps = taps)", needed)

    press(host, "Deal")
    expect_a_new_deal(punctual, seats=3)
    for number in range(1, 4):
        raise_lowest(mover(punctual, number))
    assert [taps(phone) for phone in punctual] == [5, 5, 3]

    latecomer.goto(link)
    enter(latecomer.get_by_label("Your name"), NAMES[3])
    expect(latecomer.get_by_text("You’ll be dealt in next time")).to_be_visible()
    call_or_raise(mover(phones, 4))
    expect_version(by_link, 5)
    resign(by_link)
    play_to_the_end(phones, 6)

    press(host, "Deal again")
    expect_a_new_deal(phones, seats=4)
    opener = mover(phones, 1)
    dropped = next(phone for phone in phones if phone is not opener)
    dropped.context.set_offline(True)
    site.kill()
    expect(opener.locator("#offline")).to_be_visible()
    site.start()
    raise_lowest(opener)
    say(opener, "Are you there?")
    assert version(dropped) == 1
    dropped.context.set_offline(False)
    expect(dropped.locator("#chat-lines")).to_contain_text("Are you there?", timeout=PUSH_TIMEOUT)
    expect(dropped.locator("#play")).to_have_attribute("data-version", "2", timeout=PUSH_TIMEOUT)
    expect_live(*phones)
    expect(dropped.locator("#offline")).to_be_hidden()
    call_or_raise(mover(phones, 2))
    for number, phone in enumerate([by_link, latecomer, by_code], 3):
        expect_version(phone, number)
        resign(phone)
    play_to_the_end(phones, 6)

    follow(host, "The room")
    before = score(host)
    played, won, _points = zip(*before.values(), strict=True)
    assert (sorted(played), sum(won)) == ([1, 2, 2, 2], 2)
    follow(by_code, "Keep your history")
    follow(by_code, "Make an account")
    fill_in_sign_up(by_code, "sam")
    by_code.goto(link)
    (as_a_guest,) = (name for name in before if NAMES[1] in name)
    before["sam"] = before.pop(as_a_guest)
    assert score(by_code) == before
