"""Draws the picture that a link unfurls with, from the top of a running site's landing page."""

from pathlib import Path

PICTURE = Path(__file__).parents[2] / "liars/static/unfurl.jpg"
SIZE = {"width": 1200, "height": 630}
_AS_A_POSTER = """
.masthead, .marquee :is(p, .actions) { display: none; }
.landing .marquee {
  --card-width: 10.4rem; position: fixed; inset: 0; z-index: 9; padding-inline: 3rem 2rem;
  grid-template-columns: 1.15fr 1fr; border-width: 1.4rem; border-radius: 6rem;
  outline: 6rem solid var(--wood);
}
.marquee h1 { font-size: 3.4rem; }
.marquee h1::before {
  display: block; margin-bottom: 1.5rem; padding-bottom: 0.5rem; color: var(--brass);
  border-bottom: 6px double var(--brass-dark); font-size: 8rem; content: "Liars";
}
"""


def draw_unfurl_picture(browser, site_url):
    with browser.new_context(viewport=SIZE, bypass_csp=True) as context:
        page = context.new_page()
        page.goto(site_url)
        page.add_style_tag(content=_AS_A_POSTER)
        page.evaluate("document.fonts.ready")
        page.screenshot(path=PICTURE, quality=85, animations="disabled")
