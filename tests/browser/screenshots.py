"""Takes the README's pictures from a real site: `make screenshots`."""

import io
import json
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.showdowns import stop_motion, wind_to
from tests.browser.unfurl_picture import draw_unfurl_picture
from tests.support.browser import (
    chromium,
    expect_live,
    lightest_chromium_path,
    press,
    send,
    sign_in,
)
from tests.support.site import new_site

_SET = "from tests.browser.screenshot_scenes import set_scenes; set_scenes()"
_DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 1.5,
    "has_touch": True,
    "is_mobile": True,
}
# Each still picture's window and theme.
PICTURES = {
    "table": (_DESKTOP, "dark"),
    "turn": (_PHONE, "light"),
    "duel": (_PHONE, "dark"),
    "bracket": (_PHONE, "light"),
}
_FRAME_MS = 50
# By then nothing moves but the bar that counts the showdown down.
_SETTLED_MS = 3300


def film_a_call(page, file):
    """Calls the standing bid, and saves what follows as an animated WebP."""
    frames, lengths = [], []

    def keep(milliseconds):
        frames.append(Image.open(io.BytesIO(page.screenshot())))
        lengths.append(milliseconds)

    expect_live(page)
    keep(1500)
    press(page, "Bullshit!")
    page.locator("#send button").click(trial=True)
    keep(800)
    send(stop_motion(page))
    expect(page.locator(".showdown.begun")).to_be_visible()
    for moment in range(0, _SETTLED_MS, _FRAME_MS):
        wind_to(page, moment)
        keep(_FRAME_MS)
    keep(2000)
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=lengths, quality=75)


def main(folder):
    with (
        tempfile.TemporaryDirectory() as scratch,
        new_site(Path(scratch)) as site,
        chromium(lightest_chromium_path()) as browser,
    ):
        site.start()
        scenes = json.loads(site.shell(_SET))

        def visit(scene, **options):
            path, session = scenes[scene]
            page = sign_in(browser.new_page(**options), site, session)
            page.clock.set_fixed_time(time.time())
            assert page.goto(site.url + path, wait_until="networkidle").ok
            return page

        for name, (window, theme) in PICTURES.items():
            page = visit(name, **window, color_scheme=theme, reduced_motion="reduce")
            page.screenshot(path=folder / f"{name}.png")
        film_a_call(visit("showdown", **_PHONE, color_scheme="dark"), folder / "showdown.webp")
        draw_unfurl_picture(browser, site.url)

        # A room shows its address. This comes last, since such a site opens no socket to loopback.
        site.kill()
        site.env["LIARS_URL"] = "https://liars.example"
        site.start()
        page = visit("room", **_PHONE, color_scheme="light", reduced_motion="reduce")
        page.screenshot(path=folder / "room.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
