"""Short seeded runs of what guided.py does at length."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.rosters.club import entered
from tests.fuzz import targets

ODD = ("\0", "\ud800", "\u0663", "²", "İ", "\u017f", "ﬀ", "-1", "1e400", "nan", "_xD800_", "9" * 30)


def pieces_of(sample):
    return re.findall(r"<[^<>]*>|\w+|\W", sample)


@st.composite
def mutated(draw, samples):
    """A sample with a few of its pieces dropped, repeated or replaced."""
    spare = sorted({*ODD, *(piece for sample in samples for piece in pieces_of(sample))})
    pieces = pieces_of(draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(pieces)))
        new = draw(st.lists(st.sampled_from(spare) | st.text(max_size=2), max_size=2))
        pieces[at : at + draw(st.integers(0, 2))] = new * draw(st.sampled_from([1, 1, 1, 2, 60]))
    return "".join(pieces)


def encoded(text, encoding="utf-8"):
    return text.encode(encoding, errors="surrogatepass")


@pytest.mark.slow
@settings(max_examples=150)
@given(mutated(targets.BIDS))
def test_a_typed_bid_a_code_or_an_order_is_legal_or_refused(text):
    targets.typed_bid(text)
    targets.bid_code(text)
    targets.standing_order(text)


@given(mutated(targets.CARDS))
def test_typed_cards_are_of_one_deck_or_refused(text):
    targets.typed_cards(text)


@pytest.mark.slow
@settings(max_examples=100)
@given(mutated(targets.TEXTS), st.sampled_from(["utf-8", "utf-16", "utf-16-be"]))
def test_a_text_roster_is_sound_or_refused(text, encoding):
    targets.roster(encoded(text, encoding))


def test_the_sample_workbook_is_a_good_one():
    assert entered(targets.workbook_with({})) == "ada#2 zoe@new.org#1 bo"


@pytest.mark.slow
@settings(max_examples=30)
@given(part=st.sampled_from(list(targets.PARTS)), data=st.data())
def test_a_workbook_with_altered_xml_is_sound_or_refused(part, data):
    """Only values change, so that the XML is mostly still well formed."""
    pieces = re.split(r'((?<==")[^"]*|(?<=>)[^<]+)', targets.PARTS[part])
    values = st.sampled_from([*ODD, "", *pieces[1::2]])
    places = st.sampled_from(range(1, len(pieces), 2))
    for at, value in data.draw(st.dictionaries(places, values, min_size=1, max_size=3)).items():
        pieces[at] = value
    targets.roster(targets.workbook_with({part: encoded("".join(pieces))}))
