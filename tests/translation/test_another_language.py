"""Translates the whole site, and looks for what stayed English."""

import re
from html.parser import HTMLParser
from zoneinfo import available_timezones

import pytest

from games.engine.bots.names import LEVEL_BY_NAME
from tests.translation import made_up

# What the tour's players type, the site ladders' stored names, and what no language changes.
_NOT_TRANSLATED = """
    Your move, nonsense, Sing, Make tea, Said in private, Said in public, Said in a room,
    Hello, Wanderer, Newcomer, service.invalid, Rude, Why,
    The walk, Spare, Another, The Club, Inner Circle, Renamed, Rival Club, Rival Open,
    Finished Swiss, Double, Drafted, Anyone, Paused, Running, Entering, Timed, A mistake,
    Home of, Back Room, Regulars, Monthly, Weekly, Discord, Google, Campus,
    Joueur, Courriel, Setzliste,
    admin, elsewhere, extra, newcomer, opponent, owner, rival, scripted, spectator, suspended,
    Liar’s Poker, Liars Duel, Liars, UTC
"""
_EXCUSED = [*map(str.strip, _NOT_TRANSLATED.split(",")), *LEVEL_BY_NAME]
EXCUSED = re.compile(rf"\b({'|'.join(_EXCUSED)})\b")


class Words(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.spoken, self.numbers, self.code_tag = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag in ("code", "kbd", "pre", "script", "textarea") or ("translate", "no") in attrs:
            self.code_tag = tag
        for name, value in attrs:
            if name in ("aria-label", "title", "placeholder", "alt"):
                self.spoken.append(value or "")
            elif name in ("x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "width", "height"):
                self.numbers.append(value)

    def handle_endtag(self, tag):
        if tag == self.code_tag:
            self.code_tag = None

    def handle_data(self, data):
        if not self.code_tag:
            self.spoken.append(data)


@pytest.fixture(scope="module")
def words(tour):
    return [(page, Words(page.html)) for page in tour.translated]


def test_no_english_is_left(tour, words):
    pages = tour.translated
    left, zones = {}, available_timezones()
    for page, found in words:
        # The admin site shows stored codes as they are.
        if page.path.startswith("/admin/"):
            continue
        for text in found.spoken:
            if text.replace(" ", "_") in zones:
                continue
            # Not addresses, keys or rooms' codes.
            plain = re.sub(r"\S*(\w[@/]\w|://|\d[A-Za-z]|[A-Za-z]\d|\w-\w+-\w)\S*", "", text)
            for word in re.findall("[A-Za-z]{3,}", EXCUSED.sub("", plain)):
                left.setdefault(word, f"{word}: {' '.join(text.split())[:80]} ({page.label})")
    # A match's id is random, and may be all letters.
    for match in re.findall(r"/m/(\w+)", " ".join(f"{page.html} {page.path}" for page in pages)):
        left.pop(match, None)
    assert not left, "\n".join(left.values())


def test_pages_name_their_language_and_drawings_keep_their_decimal_points(tour, words):
    pages = tour.translated
    assert {re.search('<html lang="([^"]*)"', page.html)[1] for page in pages} == {made_up.LANGUAGE}
    numbers = {(each, page.path) for page, found in words for each in found.numbers}
    assert any("." in number for number, _ in numbers)
    assert [each for each in numbers if "," in each[0]] == []


def test_a_language_with_no_catalogue_stops_the_start(unstarted_site):
    unstarted_site.env["LIARS_LANGUAGE"] = "de"
    assert "LIARS_LANGUAGE must be en" in unstarted_site.run("check", check=False).stderr
