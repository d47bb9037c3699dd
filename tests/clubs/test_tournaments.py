import pytest
from django.utils import timezone

from accounts import guests, relations
from games.clubs import whole_club
from games.clubs.models import Repeat
from games.engine.clocks import DAY
from games.engine.formats.event import Format
from games.engine.formats.terms import MOST_PLAYERS
from games.ladders.models import Ladder, Member
from games.matches.errors import Forbidden
from games.tournaments import entries, leaving, starting
from games.web.tournaments.forms import TournamentForm
from tests.support import clubs, tournaments
from tests.support.html import text


@pytest.fixture
def club(ada, bo, cy):
    return clubs.create(ada, bo, cy)


@pytest.fixture
def ladder(club, ada):
    ada.is_organiser = True
    ada.save()
    terms = {"game": "duel", "seat_count": 2, "seconds_per_move": DAY}
    return Ladder.objects.create(slug="rungs", name="Rungs", club=club, **terms)


def call(cup, only_invite=False):
    return whole_club.call(cup.pk, only_invite, cup.organiser, timezone.now()).in_words()


def test_only_members_enter_by_themselves(club, ada, bo, dee):
    cup = tournaments.create(ada, club=club)
    entries.enter(cup.pk, bo, "", timezone.now())
    with pytest.raises(Forbidden, match="members of its club"):
        entries.enter(cup.pk, dee, "", timezone.now())
    tournaments.add(cup, dee, only_invite=True)
    entries.enter(cup.pk, dee, "", timezone.now())
    assert cup.active_entrants.count() == 2


@pytest.mark.on_postgres
def test_the_whole_club_is_entered_but_for_those_who_cannot_be(club, ladder, ada, bo, cy, dee):
    clubs.add(club, dee, guests.create_guest("Zed", timezone.now()))
    relations.add(bo, relations.Kind.BLOCK, ada)
    Member.objects.create(ladder=ladder, player=cy, rating=2500)
    cup = tournaments.create(ada, game="duel", ladder=ladder, highest_rating=2000)
    assert call(cup) == (
        "2 members are entered. Left out (a block or a suspension): bo. "
        "Left out (outside the rating range): cy. Left out (guests need an account): Zed (guest)."
    )


def test_the_cap_and_the_formats_limit_hold(club, ada, monkeypatch):
    capped = tournaments.create(ada, club=club, cap=2)
    assert call(capped, only_invite=True) == "3 members are invited."
    assert call(capped) == "2 members are entered. 1 waits for a place."
    assert call(capped) == "Every member is already on its list."
    monkeypatch.setitem(MOST_PLAYERS, Format.ROUND_ROBIN, 2)
    small = tournaments.create(ada, "round_robin", club=club)
    assert call(small) == "2 members are entered. Left out (this format takes no more): cy."


def test_whoever_has_said_no_is_not_called_again(club, ada, bo, cy, dee, monkeypatch):
    monkeypatch.setitem(MOST_PLAYERS, Format.ROUND_ROBIN, 3)
    cup, now = tournaments.create(ada, "round_robin", club=club), timezone.now()
    call(cup, only_invite=True)
    leaving.leave(cup.pk, bo, "", now)
    leaving.withdraw(cup.pk, cy, ada, "Away", now)
    clubs.add(club, dee)
    left_out = "Left out (declined, withdrawn or disqualified): bo and cy."
    assert call(cup, only_invite=True) == f"1 member is invited. {left_out}"
    assert call(cup) == f"2 members are entered. {left_out}"

    entries.enter(cup.pk, bo, "", now)
    starting.start(cup.pk, ada, now)
    assert {each.player for each in cup.entrants.all()} == {ada, bo, dee}


def test_one_form_creates_it_enters_the_club_and_has_it_repeat(club, ada, bo, pages):
    blank = TournamentForm(None, ada, None, True, club)
    sent = {field.name: field.value() for field in blank if field.value() not in (None, False)}
    start = f"{timezone.now().year + 1}-06-30T19:00"
    sent |= {"name": "Cup", "starts_at": start, "call": "enter", "period": "month"}
    assert pages(bo).post("/tournaments/new?club=the-club", sent).status_code == 403
    page = pages(ada).post("/tournaments/new?club=the-club", sent, follow=True)
    assert "3 members are entered." in page.text

    desk = f"/tournaments/{club.tournaments.get().slug}/desk/repeats"
    assert start.replace("-06-", "-07-") in pages(ada).get(desk).text
    pages(ada).post(desk, {"act": "stop"})
    assert Repeat.objects.get().is_stopped


def test_the_usual_form_leads_to_the_clubs_which_counts_on_its_members(club, ada, boss, pages):
    clubs.add(club, boss, is_organiser=True)
    usual = pages(boss).get("/tournaments/new").text
    assert 'href="?club=the-club"' in usual
    assert "With 16 players" in usual
    without_the_role = text(pages(ada).get("/tournaments/new"))
    assert "For The Club." in without_the_role
    assert "With 4 players" in without_the_role


def test_the_api_takes_a_club_or_finds_it_from_the_ladder(club, ladder, ada, dee, api):
    def create(player, **more):
        body = {"name": "Cup", "game": "duel", "format": "swiss", "seconds_per_move": DAY} | more
        return api(player).post("/tournaments", body)

    assert create(ada, club="the-club").json()["club"] == "the-club"
    assert create(ada, ladder="rungs").json()["club"] == "the-club"
    assert create(ada).json()["club"] is None
    clubs.private(ada, name="Other")
    assert "another club" in create(ada, club="other", ladder="rungs").text
    dee.is_organiser = True
    dee.save()
    assert create(dee, club="the-club").status_code == 403
    assert create(dee, club="other").status_code == create(dee, club="none").status_code == 422
