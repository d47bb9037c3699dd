"""Picks the pages of a tour that are worth a browser's time."""

from html.parser import HTMLParser
from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

_VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}


def distinct(pages):
    """Enough pages to show every route, every template and every kind of element."""
    unseen = [
        (page, {_route(page.path), *page.templates, *_Kinds(page.html).found}) for page in pages
    ]
    while unseen:
        richest, seen = max(unseen, key=lambda each: len(each[1]))
        yield richest
        unseen = [(page, rest) for page, kinds in unseen if (rest := kinds - seen)]


def _route(path):
    try:
        match = resolve(urlsplit(path).path)
    except Resolver404:
        return path
    # The admin's pages are the same few templates for every model.
    return "admin" if match.namespace == "admin" else match.route


class _Kinds(HTMLParser):
    """An element's kind is its tag, type and classes, and its parent's."""

    def __init__(self, html):
        super().__init__()
        self.found, self.open = set(), [None]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        values = dict(attrs)
        # The admin gives each model and field a class of its own.
        classes = [
            name
            for name in (values.get("class") or "").split()
            if not name.startswith(("field-", "column-", "model-", "app-"))
        ]
        kind = (tag, values.get("type"), *classes)
        self.found.add((self.open[-1], kind))
        if tag not in _VOID:
            self.open.append(kind)

    def handle_endtag(self, tag):
        if self.open[-1] and self.open[-1][0] == tag:
            self.open.pop()
