import json
import re
from functools import cache, partial

import pytest
from playwright.sync_api import sync_playwright

from tests.server.commands import with_quick_commands
from tests.support.browser import (
    PHONE,
    SHORT_PHONE,
    expect_live,
    launch_chromium,
    lightest_chromium_path,
    sign_in,
)
from tests.support.site import new_site

# Each frame is work for the browser, so a test must ask for motion.
_STILL = {"reduced_motion": "reduce"}
_LOST_CONNECTION = r"net::|WebSocket|htmx:(afterRequest|sendError|sendAbort)|object Event"
# A busy machine can cause this, and the page asks again. A form that times out is still an error.
_REFRESH_TIMED_OUT = "htmx:timeout, [object HTMLDivElement]"


@pytest.fixture(scope="module")
def chromium_program():
    return lightest_chromium_path()


@pytest.fixture(scope="module")
def chromium_switches():
    """No test looks at pixels. With no memory for them, pages are laid out but not painted."""
    return ("--force-gpu-mem-available-mb=0",)


# Not for the session: Playwright's event loop would make Django refuse later tests' queries.
@pytest.fixture(scope="package")
def launch_once():
    with sync_playwright() as playwright:
        yield cache(partial(launch_chromium, playwright))


@pytest.fixture(scope="module", autouse=True)
def put_first_rows_back():
    """Not here, where Django would refuse the query. These tests use only the site's database."""


@pytest.fixture(scope="module")
def launched_chromium(launch_once, chromium_program, chromium_switches):
    if chromium_program is None:
        pytest.skip("Chromium is not on the PATH")
    return launch_once(chromium_program, chromium_switches)


@pytest.fixture(scope="package")
def site(tmp_path_factory, migrated_site):
    """Any tests of this folder may share it, so each needs players with names of its own."""
    with new_site(tmp_path_factory.mktemp("site"), like=migrated_site) as site:
        yield with_quick_commands(site.start())
        assert "Traceback" not in site.log, site.log


@pytest.fixture
def regular(site, visitor):
    """Opens a browser in which a new player is signed in. It is far quicker than signing up."""

    def open_page(name=None, **options):
        session = site.shell(f"from tests.browser.regulars import enrol; enrol({name!r})").strip()
        return sign_in(visitor(**options), site, session)

    return open_page


@pytest.fixture
def seated(site, visitor):
    """Lays a table of new players, and opens their pages one by one, from the player to move."""

    def open_pages(seats, *moves, **options):
        plan = (seats, moves, options)
        path, sessions = json.loads(
            site.shell(f"from tests.browser.regulars import lay_table; lay_table(*{plan!r})")
        )
        for session in sessions:
            page = sign_in(visitor(**SHORT_PHONE), site, session)
            page.goto(path)
            expect_live(page)
            yield page

    return open_pages


@pytest.fixture
def visitor(site, launched_chromium):
    """Opens a browser of one's own on the site. A script error or a CSP breach fails the test."""
    errors, logged_before = [], len(site.log)

    def note(message):
        is_excused = message.text == _REFRESH_TIMED_OUT or re.search(_LOST_CONNECTION, message.text)
        if message.type == "error" and not is_excused:
            errors.append(message.text)

    def open_page(**options):
        options = _STILL | (options or PHONE)
        page = launched_chromium.new_context(base_url=site.url, **options).new_page()
        page.context.set_default_timeout(90_000)
        page.on("pageerror", errors.append)
        page.on("console", note)
        return page

    yield open_page
    for context in launched_chromium.contexts:
        context.close()
    assert errors == []
    assert "Traceback" not in (logged := site.log[logged_before:]), logged
