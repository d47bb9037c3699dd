"""A turn fits a small phone, at every size of table."""

import json

from tests.support.browser import PHONE, sign_in

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}, "reduced_motion": "reduce"}
_LAY = "from tests.browser.crowded_tables import lay; lay()"
PARTS = ".clock, .seat, .in-play, .face-up, .track, .standing-bid, .your-cards, #taunts, .dock"
# What is off the screen, and what lies over something else.
FAULTS = """parts => {
  const remark = document.querySelector("#remark p");
  const nameOf = (part) => part.className || part.id || "the remark";
  const boxes = [...parts, remark].map((part) => [nameOf(part), part.getBoundingClientRect()]);
  const isOut = (box) => box.top < 0 || box.left < 0 || box.bottom > 664 || box.right > 390;
  const overlap = (a, b) => Math.min(
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  );
  return boxes.flatMap(([name, box], index) => [
    ...(isOut(box) || !box.height ? [`${name} cannot be seen`] : []),
    ...boxes.slice(0, index).filter(([, other]) => overlap(box, other) > 2)
      .map(([other]) => `${name} covers ${other}`),
  ]);
}"""
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def test_a_turn_needs_no_scrolling_and_nothing_covers_anything(site, visitor):
    page = visitor(**SMALL_PHONE)
    faults = {}
    for name, (path, session) in json.loads(site.shell(_LAY)).items():
        sign_in(page, site, session).goto(path)
        page.evaluate("document.fonts.ready")
        assert page.locator("#choices .call").is_visible(), name
        assert page.evaluate(PAGE_SIZE) == [390, 664], name
        faults |= {fault: name for fault in page.locator(PARTS).evaluate_all(FAULTS)}
    assert faults == {}
