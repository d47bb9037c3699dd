import re
from fractions import Fraction

import pytest

from games.rules import poker
from games.rules.cards import DECK
from games.web.learning.sheet import short_names
from games.web.learning.typed_cards import read_cards
from games.web.learning.upsets import odds_by_shape
from games.web.tags.chances import in_figures
from tests.support.html import text


def ticked(response):
    return re.findall(r'value="(\w\w)" checked', response.text)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("", ""),
        ("AS KD", "AS KD"),
        (" as, 10h,", "AS TH"),
        ("askd2c", "AS KD 2C"),
        ("A♠\ufe0f 10 ♡", "AS TH"),
        ("Ace of Spades and 7 clubs", "AS 7C"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, cards):
    assert read_cards(typed) == tuple(cards.split())


@pytest.mark.parametrize(
    ("chance", "figures"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 2_500_000), "1 in 2.5 million"),
        (Fraction(1, 2500), "1 in 2,500"),
        (Fraction(1, 1000), "0.1%"),
        (Fraction(2, 3), "66.7%"),
        (Fraction(999, 1000), "99.9%"),
        (1 - Fraction(1, 10**30), ">99.9%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_the_certain_reads_as_certain(chance, figures):
    assert in_figures(chance) == figures


@pytest.mark.parametrize(
    ("codes", "names"),
    [
        ("2x3 2x4 2x5 2x7 2xT 2xJ", "3-5, 7, 10, J"),
        ("3xQ+2xA 3xK+2x3 3xK+2x4 3xK+2x5", "Q with A; K with 3-5"),
        ("sflush5:9H sflush5:TS", "5 to 9 ♥ hearts, 6 to 10 ♠ spades"),
    ],
)
def test_bids_of_one_shape_are_named_briefly(codes, names):
    written = short_names([poker.parse_bid(code) for code in codes.split()])
    assert " ".join(written.split()).replace("\N{EN DASH}", "-") == names


@pytest.mark.parametrize(
    ("known", "in_play", "wild_twos"), [("", 7, True), ("AS KS 2C", 7, True), ("2S 2D", 9, False)]
)
def test_upsets_are_those_found_by_comparing_every_pair(known, in_play, wild_twos):
    terms = {"cards_in_play": in_play, "wild_twos": wild_twos}
    bids = poker.all_bids(**terms)
    chances = {bid: poker.probability(bid, known.split(), **terms) for bid in bids}
    rarest_first = sorted(chances, key=chances.get)
    found = [odds for shape in odds_by_shape(known.split(), **terms) for odds in shape]

    assert [(odds.bid, odds.chance) for odds in found] == list(chances.items())
    for odds in found:
        rarest = next((old for old in rarest_first if poker.beats(odds.bid, old)), odds.bid)
        if chances[rarest] < odds.chance:
            assert poker.beats(odds.bid, odds.upsets.bid)
            assert odds.upsets.chance == chances[rarest]
        else:
            assert odds.upsets is None


def test_a_long_straight_is_shown_to_be_likelier_than_a_full_house_that_it_beats(client):
    page = client.get("/odds", {"cards": 20, "bid": "7 card straight to K"})

    assert "A seven-card straight, seven to king Public odds 84.0%" in text(page)
    assert "It beats three threes and two fours (47.9%), yet is likelier." in text(page)
    assert "All 3,243 bids among 20 cards" in text(page)
    assert "5-card flush 84.6% ▲ 4 of 4" in text(page)
    assert "With your cards" not in text(page)
    assert not page.cookies


def test_a_hand_has_its_own_odds_and_its_own_upsets(client):
    query = {"card": "KS", "hand": "k♦", "cards": 3, "twos": "plain", "bid": "KKK"}
    page = client.get("/odds", query)

    assert ticked(page) == ["KS", "KD"]
    assert 'name="hand" value=""' in page.text
    # 4 of the 22,100 deals; and 2 of the 50 cards left.
    assert "Exactly 1 in 5,525 With your cards 4.0% Exactly 1 in 25" in text(page)
    assert "Public odds No bid is out of order." in text(page)
    # King high, two kings and three kings. The third card is as likely an ace as a queen.
    assert "With your cards 3 of 39 bids are out of order." in text(page)
    assert "Two kings 100% beats two queens 0%" in text(page)


def test_a_vague_bid_shows_its_likeliest_readings(client):
    page = client.get("/odds", {"hand": "9h Th Jh Qh", "bid": "5 card straight flush"})

    assert "That could be 52 bids" in text(page)
    assert "suit too. A five-card straight flush in hearts, eight to queen" in text(page)


def test_with_the_whole_deck_known_every_bid_is_certain(client):
    page = client.get("/odds", {"card": DECK, "cards": 52})

    assert text(page).count("No bid is out of order.") == 2
    assert set(re.findall(r"[\d.]+%", text(page))) == {"100%"}


@pytest.mark.parametrize(
    ("path", "query", "problem"),
    [
        ("/odds", {"hand": "AS 11h"}, "“11h” is not a card."),
        ("/odds", {"hand": "kings"}, "“kings” is not a card."),
        ("/odds", {"hand": "<b>"}, "“<b>” is not a card."),
        ("/odds", {"hand": "AS as"}, "AS is listed twice"),
        ("/odds", {"hand": "AS " * 101}, "at most 300 characters"),
        ("/odds", {"cards": "53"}, "a whole number from 1 to 52"),
        ("/odds", {"cards": "0"}, "a whole number from 1 to 52"),
        ("/odds", {"cards": "many"}, "a whole number from 1 to 52"),
        ("/odds", {"bid": "fish"}, "“fish”"),
        ("/odds", {"bid": "two twos"}, "Twos are wild"),
        ("/odds", {"bid": "K" * 101}, "at most 100 characters"),
        ("/odds", {"bid": "KKK77", "cards": "4"}, "takes 5 cards, and only 4 are in play"),
        ("/odds/duel", {"hand": "AS 3h"}, "Nobody holds the three of hearts"),
    ],
)
def test_a_mistake_is_named_and_stays_in_its_box(client, path, query, problem):
    page = client.get(path, query)

    assert problem in text(page)
    for name, typed in query.items():
        assert f'name="{name}" value="{typed.replace("<b>", "&lt;b&gt;")}"' in page.text


@pytest.mark.parametrize(
    ("address", "problem"),
    [
        ("/odds?hand=AS+KD+QC&cards=2", "You know 3 cards, which is more than the 2 in play."),
        ("/odds?card=%00", "“?” in the address is no card."),
        ("/odds?twos=7", "Twos must be"),
        ("/odds/duel?hand=AS+2S+3S+4S+5S+6S+7S", "at most 6 cards, and this one has 7"),
    ],
)
def test_an_impossible_table_has_no_odds(client, address, problem):
    words = text(client.get(address))

    assert problem in words
    assert "%" not in words


def test_a_duel_hand_has_a_chance_for_each_bet(client):
    words = text(client.get("/odds/duel", {"hand": "AS"}))

    # The other card is one of 38: two of them aces, and three of any other rank.
    assert "Round 6, with 2 cards" in words
    assert "A 100% 5.3% 0% 2 7.9% 0% 0%" in words


def test_a_duel_hand_needs_no_suits(client):
    def page(hand):
        return text(client.get("/odds/duel", {"hand": hand}))

    assert page("8 8 K") == page("88k") == page("8C 8D KC")
    assert "does not hold so many cards of the rank 8" in page("8 8 8 8")
