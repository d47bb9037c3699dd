"""Somebody who knows no address but the first, and uses only what each page offers."""

from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urldefrag, urlencode, urljoin

from tests.support.html import text


@dataclass
class Element:
    tag: str
    attrs: dict
    around: list
    words: str = ""

    def inside(self, tag):
        return next((each for each in reversed(self.around) if each.tag == tag), None)

    @property
    def is_folded_away(self):
        return any(each.tag == "details" and "open" not in each.attrs for each in self.around)


class _Elements(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.all, self.open = [], []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.all.append(Element(tag, dict(attrs), list(self.open)))
        if tag not in ("input", "meta", "link", "img", "br"):
            self.open.append(self.all[-1])

    def handle_endtag(self, tag):
        if self.open and self.open[-1].tag == tag:
            closed = self.open.pop()
            closed.words = " ".join(closed.words.split())

    def handle_data(self, data):
        for each in self.open:
            each.words += data


class Reader:
    def __init__(self, client, path):
        self.client, self.screens = client, 0
        self._see(client.get(path, follow=True))

    def follow(self, words, beside=""):
        href = self.find("a", words, beside).attrs["href"]
        self._see(self.client.get(urljoin(self.path, href), follow=True))

    def fill(self, label, value):
        key = self.find("label", label).attrs["for"]
        (control,) = (each for each in self.elements if each.attrs.get("id") == key)
        self.typed[control.attrs["name"]] = value

    def choose(self, words):
        label = self.find("label", words)
        (radio,) = (each for each in self.elements if each.inside("label") is label and _name(each))
        self.typed[_name(radio)] = radio.attrs["value"]

    def press(self, words):
        button = self.find("button", words)
        form = button.inside("form")
        sent = {}
        for name, value in _values(each for each in self.elements if each.inside("form") is form):
            sent.setdefault(name, []).append(value)
        sent |= self.typed | (
            {_name(button): button.attrs.get("value", "")} if _name(button) else {}
        )
        path = urldefrag(urljoin(self.path, form.attrs.get("action", ""))).url
        if form.attrs["method"] == "get":
            self._see(
                self.client.get(
                    f"{path.partition('?')[0]}?{urlencode(sent, doseq=True)}", follow=True
                )
            )
        else:
            self._see(self.client.post(path, sent, follow=True))

    def find(self, tag, words, beside=""):
        """By its words, or else by how they start. `beside` is more of the same article's."""
        found = [
            each
            for each in self.elements
            if each.tag == tag and each.words.startswith(words) and not each.is_folded_away
            if beside in getattr(each.inside("article"), "words", "")
        ]
        assert found, f"No {tag} says {words!r} in: {self.words}"
        return next((each for each in found if each.words == words), found[0])

    def _see(self, response):
        assert response.status_code == 200
        self.path, self.words = response.wsgi_request.get_full_path(), text(response)
        self.elements, self.typed = _Elements(response.text).all, {}
        self.screens += 1


def _name(element):
    return element.attrs.get("name")


def _values(elements):
    """What a browser would send of them untouched, where the last of one name counts."""
    for each in elements:
        kind = each.attrs.get("type")
        is_unticked = kind in ("radio", "checkbox") and "checked" not in each.attrs
        if each.tag == "option":
            select = each.inside("select")
            if "selected" in each.attrs or not select.attrs.get("has_first"):
                select.attrs["has_first"] = True
                yield _name(select), each.attrs.get("value", each.words)
        elif each.tag == "input" and _name(each) and kind != "file" and not is_unticked:
            yield _name(each), each.attrs.get("value", "on" if kind == "checkbox" else "")
