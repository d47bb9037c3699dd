"""Takes the README's pictures from a real site: `make screenshots`."""

import json
import sys
import tempfile
from pathlib import Path

from tests.browser.unfurl_picture import draw_unfurl_picture
from tests.support.browser import DESKTOP, PHONE, chromium
from tests.support.site import new_site

_SET = "from tests.browser.screenshot_scenes import set_scenes; set_scenes()"
# Each picture's window and theme.
PICTURES = {
    "table": (DESKTOP, "dark"),
    "reveal": (PHONE, "light"),
    "duel": (PHONE, "dark"),
    "bracket": (PHONE, "light"),
}


def main(folder):
    with (
        tempfile.TemporaryDirectory() as scratch,
        new_site(Path(scratch)) as site,
        chromium() as browser,
    ):
        site.start()
        scenes = json.loads(site.shell(_SET))
        for name, (window, theme) in PICTURES.items():
            path, session = scenes[name]
            page = browser.new_page(**window, color_scheme=theme, reduced_motion="reduce")
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
            assert page.goto(site.url + path, wait_until="networkidle").ok
            page.screenshot(path=folder / f"{name}.png")
        draw_unfurl_picture(browser, site.url)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
