"""Picks the pages of a tour that are worth a browser's time."""

import re

_START_TAG = re.compile(r"<(\w[\w-]*)([^>]*)>")
_TYPE_OR_CLASS = re.compile(r'\s(?:type|class)="([^"]*)"')
# The admin gives each model and field a class of its own.
_OF_ONE_MODEL = ("field-", "column-", "model-", "app-")


def distinct(pages):
    """Given each visit's page, enough visits to show every template and every kind of element."""
    unseen = {visit: {*page.templates, *_kinds(page.html)} for visit, page in pages.items()}
    while unseen:
        richest = max(unseen, key=lambda visit: len(unseen[visit]))
        yield richest
        seen = unseen[richest]
        unseen = {visit: rest for visit, kinds in unseen.items() if (rest := kinds - seen)}


def _kinds(html):
    """An element's kind is its tag, type and classes."""
    for tag, attributes in set(_START_TAG.findall(html)):
        names = " ".join(_TYPE_OR_CLASS.findall(attributes)).split()
        yield tag, *sorted(name for name in names if not name.startswith(_OF_ONE_MODEL))
