"""What the page does with typed words."""

import re

import pytest

from tests.support import tables
from tests.support.html import HTMX, field, text


@pytest.fixture
def say(ada, bo, pages):
    """Types at a table with 20 cards in play, and returns the answer."""

    def facing(standing, words, game="poker"):
        match = tables.start(ada, bo, game=game)
        if game == "poker":
            match.seats.update(cards=10)
            tables.deal(match, *(" ".join(rank + suit for rank in "3456789TJQ") for suit in "CD"))
        tables.play(match, *standing.split())
        return pages(match.turn_player).get(f"/m/{match.pk}/updates", {"say": words}, headers=HTMX)

    return facing


def offered(answer):
    """The picks of the buttons that answer the question."""
    options = re.search('<div class="options".*?</div>', answer.text, re.DOTALL)[0]
    return re.findall('name="pick" value="(.*?)"', options)


@pytest.mark.parametrize(
    ("game", "words", "move"),
    [
        ("poker", "raise to two kings", "2xK"),
        ("poker", "raise to three 9s", "3x9"),
        ("poker", "5-9", "straight5:9"),
        ("poker", "I call your bluff", "call"),
        ("poker", "B.S.", "call"),
        ("poker", "broadway", "straight5:A"),
        ("poker", "pocket aces", "2xA"),
        ("poker", "I've got two kings", "2xK"),
        ("duel", "two coins on 8", "2x8"),
        ("duel", "pull the trigger", "call"),
    ],
)
def test_a_whole_move_is_read_back(say, game, words, move):
    answer = say("1x3 1x4", words, game)
    assert field(answer, "move") == move
    assert 'id="read-back"' in answer.text


@pytest.mark.parametrize(
    ("standing", "words", "picks"),
    [
        ("1x3", "9 to 5 straight", ["straight.5.9", "straight.10.5"]),
        ("flush5:H", "9 to 5 straight", ["straight.10.5"]),
        (
            "1x3",
            "6 card full house kings and sevens",
            ["full-house.33.K.7", "full-house.42.7.K", "full-house.42.K.7"],
        ),
        ("1x3", "to kings", ["pair.K"]),
        ("1x3", "yeah right", ["call"]),
    ],
)
def test_words_with_several_meanings_ask_even_if_only_one_is_legal(say, standing, words, picks):
    answer = say(standing, words)
    assert (field(answer, "move"), sorted(offered(answer))) == ("", sorted(picks))
    assert "Which did you mean?" in text(answer)
    assert ("no raise" in text(answer)) == (standing != "1x3")


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("boat", "full-house.32", "full-house.84"),
        ("two pairs", "two-pair.4", "two-pair.A"),
        ("4 of a kind", "four-or-more.4.3", "four-or-more.4.A"),
        ("a six card full house", "full-house.33", "full-house.42"),
    ],
)
def test_when_words_are_missing_the_picker_opens_at_what_is_known(say, words, first, last):
    answer = say("1x3", words)
    assert (field(answer, "move"), offered(answer)[0], offered(answer)[-1]) == ("", first, last)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("aces and eights", "Two aces and two eights does not beat three queens"),
        ("two pairs", "does not beat three queens"),
        ("two fish", "“fish”"),
    ],
)
def test_words_that_are_no_legal_move_are_told_why(say, words, cause):
    answer = say("3xQ", words)
    assert cause in text(answer)
    assert field(answer, "move") == ""
