"""Drives Chromium as a person would."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
DESKTOP = {"viewport": {"width": 1280, "height": 860}}
PASSWORD = "a quiet saloon"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# No page lives long enough to repay optimising its scripts, or collecting its garbage often.
_THRIFTY = ["--disable-gpu", "--js-flags=--no-opt --no-maglev --min-semi-space-size=64"]

# Under the 30 seconds after which a connected page polls, so only a push can satisfy it.
PUSH_TIMEOUT = 20_000
expect.set_options(timeout=PUSH_TIMEOUT)


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def lightest_chromium_path():
    """The headless shell draws no window around a page, and so does a quarter of the work."""
    return shutil.which("chromium-headless-shell") or chromium_path()


def launch_chromium(playwright, path, switches=()):
    return playwright.chromium.launch(executable_path=path, args=[*_QUIET, *_THRIFTY, *switches])


@contextmanager
def chromium(path=None):
    with (
        sync_playwright() as playwright,
        launch_chromium(playwright, path or chromium_path()) as browser,
    ):
        yield browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def pick(page, *labels):
    for label in labels:
        press(page.locator(".dock"), label)


def fill_in_sign_up(page, name):
    page.get_by_label("Name at the table").fill(name)
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".masthead .me")).to_have_text(name)


def sign_up(page, name):
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    fill_in_sign_up(page, name)
    return page


def sign_in(page, site, session):
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    return page


def name_of(page):
    """Who is signed in."""
    return page.locator(".masthead .me").text_content().strip()


def version(page):
    return int(page.locator("#play").get_attribute("data-version"))


def expect_version(page, number):
    expect(page.locator("#play")).to_have_attribute("data-version", str(number))


def send(page):
    """Confirms the move that is being read back, and waits until it has been played."""
    before = version(page)
    page.locator("#send button").click()
    expect(page.locator("#play")).not_to_have_attribute("data-version", str(before))


def type_bid(page, text):
    page.get_by_label("Type your move").fill(text)
    press(page, "Choose")


def lowest_raise(page):
    return page.locator("#choices [value=lowest]")


def bid(page, text):
    """Types a move, such as "KK" or "call", and sends it."""
    type_bid(page, text)
    send(page)


def raise_lowest(page):
    lowest_raise(page).click()
    send(page)


def call(page):
    page.locator("#choices .call").click()
    send(page)


def call_or_raise(page):
    """Calls if that is allowed, and else makes the lowest bid."""
    page.locator("#choices .quick button").first.click()
    send(page)


def open_sheet(page, name):
    sheet = page.locator(f"#{name}-sheet")
    if sheet.get_attribute("open") is None:
        sheet.locator("> summary").click()


def say(page, text):
    open_sheet(page, "talk")
    page.get_by_label("Message").fill(text)
    press(page, "Send")
    expect(page.get_by_label("Message")).to_have_value("")
    page.keyboard.press("Escape")


def resign(page):
    open_sheet(page, "about")
    page.get_by_text("Resign", exact=True).click()
    press(page, "Yes, resign")


def open_table(page, preset, against="Anyone in the lobby", seats=None, **rules):
    """Returns the invitation link. A house rule is named as its field is."""
    page.goto("/new")
    page.get_by_role("radio", name=preset).check()
    page.get_by_label(against).check()
    if seats:
        page.get_by_label("Seats").select_option(str(seats))
    if rules:
        page.get_by_text("More options").click()
    for name, value in rules.items():
        page.locator(f"select[name={name}]").select_option(str(value))
    press(page, "Open the table")
    return page.locator("#invitation").input_value()


def join(page, link):
    page.goto(link)
    press(page, "Take a seat")


def expect_live(*pages):
    for page in pages:
        expect(page.locator("#live")).to_have_attribute("data-connected", "")


def in_turn_order(*pages):
    """The page to move first, once all show that play has begun."""
    for page in pages:
        expect(page.locator(".status")).to_be_visible()
    return sorted(pages, key=lambda page: not page.locator("#picker").count())
