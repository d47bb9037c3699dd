import html
import re

HTMX = {"HX-Request": "true"}


def text(response):
    """The words of a page, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split()).replace(
        " .", "."
    )


def field(response, name):
    return re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]
