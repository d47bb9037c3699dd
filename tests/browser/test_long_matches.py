import json

import pytest
from playwright.sync_api import expect

from tests.support import browser
from tests.support.browser import press
from tests.support.site import wait_for

pytestmark = pytest.mark.once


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
    expect(second.locator("#order summary")).to_contain_text("bid two kings if that is legal")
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


def test_the_site_installs_and_its_service_worker_shows_a_push(visitor, site):
    page = visitor(permissions=["notifications"])
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    browser.sign_up(page, "ada").goto("/accounts/notices/")
    expect(page.get_by_role("button", name="Get push notices on this device")).to_be_visible()
    problems = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Playwright's contexts count as incognito windows, in which nothing installs.
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    assert json.loads(tools.send("Page.getAppManifest")["data"])["display"] == "standalone"

    (worker,) = page.context.service_workers
    worker.evaluate("navigator.setAppBadge = async (count) => { self.badge = count }; 0")
    push = {"title": "Your turn", "body": "Round 2", "url": site.url, "tag": "a", "waiting": 3}
    target = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(push)})
    titles = "async () => (await self.registration.getNotifications()).map((each) => each.title)"
    assert wait_for(lambda: worker.evaluate(titles), "the notification") == ["Your turn"]
    assert worker.evaluate("self.badge") == 3
