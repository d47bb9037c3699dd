"""Picks the pages of a tour that are worth a browser's time."""

from html.parser import HTMLParser

_VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}


def distinct(pages):
    """Given each visit's page, enough visits to show every template and every kind of element."""
    unseen = {visit: {*page.templates, *_Kinds(page.html).found} for visit, page in pages.items()}
    while unseen:
        richest = max(unseen, key=lambda visit: len(unseen[visit]))
        yield richest
        seen = unseen[richest]
        unseen = {visit: rest for visit, kinds in unseen.items() if (rest := kinds - seen)}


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
