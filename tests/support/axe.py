"""Runs axe-core on a page, in both themes."""

from axe_playwright_python.base import AXE_SCRIPT

# All of axe's rules, best practices included, and the one of WCAG 2.2 that it leaves off.
_ALL_RULES = {"rules": {"target-size": {"enabled": True}}}
# A theme changes nothing but colours.
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
_RUN = """async ([options, chosen, within]) => {
  for (const animation of document.getAnimations()) animation.cancel();
  const context = chosen ? chosen.map(index => texts[index]) : within ?? document;
  const quick = { resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(context, { ...options, ...quick });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(node => `${id} at ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`));
}"""
# A line for each element that shows text: its kind and its lettering, and the same of all that is
# behind it.
_LOOKS = """within => {
  for (const animation of document.getAnimations()) animation.cancel();
  const look = element => {
    if (!element) return "";
    const { color, backgroundColor, opacity, fontSize, fontWeight } = getComputedStyle(element);
    const kind = [element.tagName, ...element.classList];
    const behind = look(element.parentElement);
    return [kind, color, backgroundColor, opacity, fontSize, fontWeight, behind];
  };
  const hasText = element => element.matches("input, select, textarea")
    || [...element.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
  window.texts = [...(within ?? document).querySelectorAll("body, body *")]
    .filter(element => hasText(element) && element.checkVisibility({ visibilityProperty: true }));
  return texts.map(look).join("\\n");
}"""


def violations(page, looks_checked, within=None):
    """In the dark theme it leaves out text that looks like some in `looks_checked`, a set."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme="dark")
    lines = page.evaluate(_LOOKS, within).splitlines()
    looks = {hash(look): index for index, look in enumerate(lines)}
    new = [index for look, index in looks.items() if look not in looks_checked]
    looks_checked.update(looks)
    dark = page.evaluate(_RUN, [_COLOUR_RULES, new, None]) if new else []
    page.emulate_media(color_scheme="light")
    light = page.evaluate(_RUN, [_ALL_RULES, None, within])
    return [*(f"dark: {each}" for each in dark), *(f"light: {each}" for each in light)]


def sideways_scroll(page):
    """How many pixels wider than the window the page is."""
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
