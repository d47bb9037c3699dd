import json

import pytest
from playwright.sync_api import expect

from tests.support import browser
from tests.support.site import wait_for


@pytest.fixture(scope="module")
def chromium_program():
    """The headless shell neither installs a site nor shows a notification."""
    return browser.chromium_path()


def test_the_site_installs_and_its_service_worker_shows_a_push(visitor, site):
    page = visitor(permissions=["notifications"])
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    browser.sign_up(page, "flo").goto("/accounts/notices/")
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
