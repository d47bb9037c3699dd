import pytest
from playwright.sync_api import expect

from tests.security import policy
from tests.support import providers
from tests.support.browser import press
from tests.support.site import new_site


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_site):
    """Only the OpenID Connect provider, whose address a setting can point at the mock."""
    with providers.running_provider() as mock:
        ours = {
            name: value for name, value in providers.variables(mock.url).items() if "OIDC" in name
        }
        with new_site(tmp_path_factory.mktemp("site"), like=migrated_site, **ours) as site:
            yield site.start()
            assert "Traceback" not in site.log, site.log


def test_a_provider_that_passes_the_browser_on_works_under_the_policy_and_the_worker(visitor):
    page = visitor()
    assert policy.is_strict(page.goto("/accounts/login/").headers["content-security-policy"])
    page.evaluate("""async () => {
        if (navigator.serviceWorker.controller) return;
        await new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    }""")
    press(page, "Continue with Campus")
    expect(page.get_by_label("Name at the table")).to_have_value("sam", timeout=90_000)
    press(page, "Sign up")
    page.wait_for_url("/")
    page.goto("/accounts/2fa/totp/activate/")
    press(page, "Confirm with Campus")
    page.locator("#secret").wait_for()
