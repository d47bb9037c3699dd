"""Reads the pages of a review."""

import html
import re
from types import SimpleNamespace

from tests.support.html import text


def controls(response):
    found = re.findall(r'href="([^"]*)"\s+data-control="(\w+)"', response.text)
    return {name: html.unescape(url) for url, name in found}


def on_show(response):
    """The words of the move that the page is open at."""
    said = re.search(r'class="review-step"[^>]*(?<! hidden)>(.*?)</p>', response.text, re.S)[1]
    odds = re.search(r"data-spoken\s*>(?=\s*<p)(.*?)</section>", response.text, re.S)[1]
    return text(SimpleNamespace(text=said + odds))


def walk(client, match):
    """The words of every move, by following the link to the next."""
    url, moves = controls(client.get(f"/m/{match.pk}/review"))["first"], []
    while True:
        page = client.get(url)
        moves.append(on_show(page))
        if url == (url := controls(page)["forward"]):
            return moves
