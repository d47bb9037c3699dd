"""The bytes that a first visit to a heavy table brings to Chromium."""

import asyncio
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, chromium, expect_live
from tools.benchmarks.site_speed.report import Row

MOST_BYTES = 100_000
MOST_REQUESTS = 12
# A headless browser leaves the manifest and the icons, which others fetch at once or on installing.
_FETCH_THE_REST = """async (fetched) => {
  await navigator.serviceWorker.ready;
  const manifest = await (await fetch(document.querySelector("link[rel=manifest]").href)).json();
  const linked = [...document.querySelectorAll("link[rel*=icon]")].map((link) => link.href);
  const icons = [...linked, ...manifest.icons.map((icon) => icon.src)];
  for (const path of new Set(icons.map((url) => new URL(url, location).pathname))) {
    if (!fetched.includes(path)) await (await fetch(path)).blob();
  }
}"""


class Meter:
    """A relay between browser and site, which also sees what developer tools would not."""

    def __init__(self, port):
        self.port, self.received, self.paths = port, 0, []

    async def relay(self, from_browser, to_browser):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(
            _pass_on(from_browser, to_site, self._note_request),
            _pass_on(from_site, to_browser, self._note_answer),
            return_exceptions=True,
        )

    def _note_request(self, data):
        self.paths += re.findall(r"^(?:GET|HEAD|POST) ([^ ?]+)", data.decode("latin-1"))

    def _note_answer(self, data):
        self.received += len(data)


async def _pass_on(reader, writer, note):
    try:
        while data := await reader.read(65536):
            note(data)
            writer.write(data)
    finally:
        writer.close()


async def first_visit(port, path, session):
    meter = Meter(port)
    async with await asyncio.start_server(meter.relay, "127.0.0.1", 0) as relay:
        url = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        await asyncio.to_thread(_visit, url, path, session, meter)
    return meter


def _visit(url, path, session, meter):
    with chromium() as browser:
        context = browser.new_context(base_url=url, **PHONE)
        context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page = context.new_page()
        page.goto(path, wait_until="networkidle")
        expect_live(page)
        expect(page.locator("#picker")).to_be_visible()
        page.evaluate(_FETCH_THE_REST, meter.paths)


async def measure(run):
    meter = await first_visit(run.small.port, *run.small.inside("heavy_table.lay"))
    return [
        Row(
            "A heavy table’s page, on a first visit",
            f"{meter.received / 1000:.1f} KB in {len(meter.paths)} requests",
            target=f"at most {MOST_BYTES // 1000} KB in {MOST_REQUESTS}",
            is_met=meter.received <= MOST_BYTES and len(meter.paths) <= MOST_REQUESTS,
        )
    ]
