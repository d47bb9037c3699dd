"""An organiser who has read no docs runs a Swiss from a spreadsheet, and corrects a result."""

import pytest

from accounts.models import Player
from games.tournaments.models import Tournament
from tests.support import ladders, tournaments
from tests.web.reader import Reader
from tests.web.uploads import spreadsheet


@pytest.mark.slow
def test_a_swiss_of_twelve_from_the_home_page_to_a_corrected_result(ada, bo, boss, pages):
    newcomers = [(f"Zoe Newman {n}", f"zoe{n}@club.invalid", "Paid") for n in range(10)]
    rows = [("Name", "Email", "Subs"), ("Ada", None, "Paid"), ("Bo", None, None), *newcomers]

    organiser = Reader(pages(boss), "/")
    organiser.follow("Tournaments")
    organiser.follow("New tournament")
    organiser.fill("Name", "Club Swiss")
    organiser.press("Create it, and add players")
    organiser.fill("A spreadsheet of players", spreadsheet(rows))
    organiser.press("Check the list")
    assert "To be invited 10 To be entered 2" in organiser.words
    organiser.press("Add these players")
    assert "Entered: 2. Invited, and yet to answer: 10." in organiser.words
    assert "send each person their link yourself" in organiser.words

    boxes = (each.attrs.get("value") or "" for each in organiser.elements if each.tag == "input")
    for number, link in enumerate(each for each in boxes if "/invitation/" in each):
        newcomer = Reader(pages(Player.objects.create_user(f"zoe{number}")), link)
        newcomer.press(f"Enter as zoe{number}")
    organiser.follow("On to the start")
    organiser.press("Start now with 12 players")
    assert "6 tables still playing" in organiser.words
    assert organiser.screens == 8

    cup = Tournament.objects.get()
    (rival,) = set(tournaments.seated(tournaments.match_of(cup, ada))) - {ada}
    tournaments.beat(cup, ada, rival)
    organiser.follow("Standings")
    organiser.follow("ada")
    from_the_card = organiser.find("a", "Correct the result").attrs["href"]
    organiser.follow("Match")
    assert organiser.find("a", "Correct the result").attrs["href"] == from_the_card
    assert "Correct the result" not in Reader(pages(ada), organiser.path).words
    organiser.follow("Club Swiss")
    organiser.follow("Find it in the pairings")
    organiser.follow("Correct the result", beside="ada")
    assert organiser.path == from_the_card
    organiser.choose(f"{rival} wins")
    organiser.press("Show what would change")
    organiser.fill("Reason, for the public log", "Resigned by mistake")
    organiser.press("Confirm this change")
    assert "Table 1 Corrected" in organiser.words
    assert [tournaments.points(cup)[str(each)] for each in (ada, rival)] == [0, 1]
    loser = Reader(pages(ada), "/")
    assert "Lost corrected" in loser.words
    assert "Won" not in loser.words
    played = Reader(pages(ada), f"/m/{cup.pairing_matches.get(winner=ada).match_id}")
    assert f"{rival} wins An organiser corrected the result." in played.words


def test_a_result_of_an_earlier_stage_is_corrected_from_the_pairings(ada, bo, cy, dee, boss, pages):
    cup = tournaments.start(boss, [ada, bo, cy, dee], ladder=ladders.site_ladder())
    tournaments.favourites_win(cup)

    organiser = Reader(pages(boss), cup.get_absolute_url())

    def stage_shown():
        (tab,) = (e for e in organiser.elements if e.words.isdigit() and "aria-current" in e.attrs)
        return tab.words

    organiser.follow("Pairings")
    assert stage_shown() == "2"
    organiser.follow("1")
    organiser.follow("Correct the result", beside="dee")
    organiser.choose("dee wins")
    organiser.press("Show what would change")
    assert "dee 1480 → 1520" in organiser.words
    organiser.fill("Reason, for the public log", "Resigned by mistake")
    organiser.press("Confirm this change")
    assert (stage_shown(), "Corrected" in organiser.words) == ("1", True)
    assert tournaments.points(cup) == {"ada": 1, "bo": 0, "cy": 0, "dee": 1}
