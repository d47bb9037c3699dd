"""Takes the README's pictures from a real site: `make screenshots`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.support import browser as person
from tests.support.site import new_site

# The deal is chosen, so that the picture shows a wild and a court card.
DEAL = """
from games.matches.models import Match
from tests.support.tables import deal
match = Match.objects.get()
match.seats.update(cards=3)
deal(match, "KS 2H 7D", "9C 9H QS", "KD 4C AS")
"""


def bid(page, words):
    expect(page.locator("#picker")).to_be_visible()
    person.type_bid(page, words)
    person.send(page)


def main(folder):
    with (
        tempfile.TemporaryDirectory() as scratch,
        new_site(Path(scratch)) as site,
        person.chromium() as browser,
    ):
        site.start()
        pages = {
            name: person.sign_up(
                browser.new_context(base_url=site.url, **person.DESKTOP).new_page(), name
            )
            for name in ("ada", "bo", "cy")
        }
        host, *guests = pages.values()
        link = person.open_table(host, "Classic", seats=3)
        for guest in guests:
            person.join(guest, link)
        first = person.in_turn_order(*pages.values())[0]
        site.shell(DEAL)
        second, third = (pages[name] for name in first.locator(".seats .name").all_inner_texts())
        for page, words in ((first, "king high"), (second, "two nines"), (third, "two kings")):
            bid(page, words)
        for page, words in ((second, "Two kings? With that face?"), (third, "Call it, then.")):
            page.get_by_label("Message").fill(words)
            person.press(page, "Send")
        expect(first.locator("#chat-lines li")).to_have_count(2)
        first.evaluate("window.scrollTo(0, 0)")
        first.emulate_media(color_scheme="dark")
        first.screenshot(path=folder / "table.png", animations="disabled")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
