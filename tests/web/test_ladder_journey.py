"""An organiser who has read nothing, and uses only the links and buttons that the pages offer."""

import pytest

from games.ladders.models import Ladder, Seek
from games.matches.models import Match
from tests.support import ladders
from tests.support.html import text
from tests.web.reader import Reader
from tests.web.uploads import spreadsheet


def invited(club):
    return sorted(club.members.filter(status="invited").values_list("player__username", flat=True))


@pytest.mark.slow
def test_a_ladder_is_founded_filled_from_a_spreadsheet_and_corrected(boss, pages):
    club = ladders.players(10)
    rows = [(f"Member {each}", f"{each}@example.invalid", "Paid") for each in club]
    rows += [("Yves Young", "yves@example.org", "Paid"), ("Zoe Newman", "zoe@example.org", "")]

    organiser = Reader(pages(boss), "/")
    organiser.follow("Ladders")
    organiser.follow("New ladder")
    organiser.fill("Name", "Fridays")
    organiser.press("Create the ladder")
    file = spreadsheet([("Name", "Email", "Dues"), *rows])
    organiser.fill("Or choose the spreadsheet itself", file)
    organiser.press("Check the list")
    organiser.press("Invite them")

    ladder = Ladder.objects.get(name="Fridays")
    assert invited(ladder.club) == [each.username for each in club]
    assert organiser.screens == 6
    assert "2 addresses match no player" in organiser.words
    draft = organiser.find("a", "Send them the club’s link from your own email").attrs["href"]
    assert draft.startswith("mailto:?bcc=yves@example.org,zoe@example.org&")
    assert draft.endswith(ladder.club.link_key)

    for player in club[:2]:
        member = Reader(pages(player), "/")
        member.follow("Fridays")
        member.press("Join the club")
    ladders.result(ladder, *club[:2])

    organiser = Reader(pages(boss), "/")
    for words in ("Ladders", "Fridays", "correct a result", "p00"):
        organiser.follow(words)
    organiser.choose("p01 wins")
    organiser.fill("Reason", "The wrong one resigned")
    organiser.press("Correct the result")
    assert "1st p01 2nd p00 The new ratings are being worked out." in organiser.words
    ladders.tend(ladder)
    assert ladders.ratings(ladder, *club[:2]) == [1480, 1520]


@pytest.mark.slow
def test_a_club_is_started_joined_and_given_a_ladder_that_finds_its_matches(ada, bo, boss, pages):
    organiser = Reader(pages(boss), "/")
    organiser.follow("Clubs")
    organiser.follow("New club")
    organiser.fill("Name", "Fridays")
    organiser.press("Start the club")
    (box,) = (e for e in organiser.elements if e.attrs.get("aria-label") == "The club’s link")
    by_link = Reader(pages(ada), box.attrs["value"])
    organiser.fill("Paste names", "bo")
    organiser.press("Check the list")
    organiser.press("Invite them")
    assert "Invited: 1." in organiser.words
    organiser.follow("Club")
    organiser.follow("New ladder")
    organiser.fill("Name", "Friday Club")
    organiser.choose("Duel")
    organiser.press("Create the ladder")

    by_invitation = Reader(pages(bo), "/")
    by_invitation.follow("Fridays")
    for member in (by_link, by_invitation):
        member.press("Join the club")
        member.follow("Friday Club")
        member.press("Find me matches")
        assert "Your match starts as soon as" in member.words
    ladder = Ladder.objects.get(name="Friday Club")
    ladders.tend(ladder)
    by_invitation.press("Stop")
    assert Seek.objects.get().member.player == ada
    ladders.end(Match.objects.get(game="duel", drawn=True), ada, bo)
    ladders.follow_events()

    organiser.follow("Results")
    organiser.follow("ada")
    assert organiser.find("button", "Void the result")


def test_a_draw_is_chosen_by_name_and_the_match_then_says_that_it_was_corrected(
    ada, bo, boss, pages
):
    ladder = ladders.club(boss)
    match = ladders.result(ladder, ada, bo)
    assert "changed its result" not in text(pages(bo).get(f"/m/{match.pk}"))
    organiser = Reader(pages(boss), f"/m/{match.pk}/rating")
    organiser.choose("A draw")
    organiser.fill("Reason", "They agreed one")
    organiser.press("Correct the result")
    ladders.tend(ladder)
    assert ladders.ratings(ladder, ada, bo) == [1500, 1500]
    assert "A draw An organiser corrected the result." in text(pages(bo).get(f"/m/{match.pk}"))
    home = text(pages(bo).get("/"))
    assert "Draw ±0 corrected" in home
    assert "Lost" not in home


def test_a_larger_table_is_corrected_by_places(ada, bo, cy, boss, pages):
    match = ladders.result(ladders.club(boss, seats=3), ada, bo, cy)
    organiser = Reader(pages(boss), f"/m/{match.pk}/rating")
    for label, value in {"Place of ada": 3, "Place of cy": 1, "Reason": "Swapped"}.items():
        organiser.fill(label, value)
    organiser.press("Correct the result")
    assert "After: 1st cy, 2nd bo, 3rd ada." in organiser.words
