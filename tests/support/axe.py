"""Runs axe-core on a page, in both themes."""

from axe_playwright_python.base import AXE_SCRIPT

# A theme changes nothing but colours, and these rules are the slowest.
_OF_COLOUR = ["color-contrast", "link-in-text-block"]
_COLOUR_RULES = {"runOnly": _OF_COLOUR}
# The rest of axe's rules, best practices included, and the one of WCAG 2.2 that it leaves off.
_OTHER_RULES = {
    "rules": {"target-size": {"enabled": True}, **{rule: {"enabled": False} for rule in _OF_COLOUR}}
}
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
    """It leaves out the colours of text that looks like some in `looks_checked`, a set."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        lines = page.evaluate(_LOOKS, within).splitlines()
        looks = {hash((theme, look)): index for index, look in enumerate(lines)}
        if new := [index for look, index in looks.items() if look not in looks_checked]:
            found += [
                f"{theme}: {each}" for each in page.evaluate(_RUN, [_COLOUR_RULES, new, None])
            ]
        looks_checked.update(looks)
    return found + [f"light: {each}" for each in page.evaluate(_RUN, [_OTHER_RULES, None, within])]


def sideways_scroll(page):
    """How many pixels wider than the window the page is."""
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
