"""Runs axe-core on a page, in both themes."""

from axe_playwright_python.base import AXE_SCRIPT

# All of axe's rules, best practices included, and the one of WCAG 2.2 that it leaves off.
_ALL_RULES = {"rules": {"target-size": {"enabled": True}}}
# A theme changes nothing but colours.
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
_RUN = """async options => {
  for (const animation of document.getAnimations()) animation.cancel();
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(node => `${id} at ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`));
}"""


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for theme, options in (("dark", _COLOUR_RULES), ("light", _ALL_RULES)):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}: {each}" for each in page.evaluate(_RUN, options)]
    return found


def sideways_scroll(page):
    """How many pixels wider than the window the page is."""
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
