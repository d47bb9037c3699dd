"""What anyone sees of a tournament, and what its players do."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.audit import mention
from accounts.models import Player
from games.engine.clocks import DAY
from games.engine.formats.bracket import bracket
from games.engine.formats.event import Entrant, Event, Format, Terms
from games.tournaments import log, organising, roster
from games.tournaments.roster import SitePlayers
from games.web.tournaments.brackets import parts_of
from tests.support import ladders, tournaments
from tests.support.html import HTMX, field, text
from tests.support.rosters import read_roster

HERE = "/tournaments/winter-open"


@pytest.fixture
def four(ada, bo, cy, dee):
    return [ada, bo, cy, dee]


def test_a_player_enters_waits_and_leaves(ada, bo, cy, boss, pages, client):
    tournaments.create(boss, cap=2)
    assert "Sign in to enter" in text(client.get(HERE))
    for player in (ada, bo):
        assert "You have entered" in text(
            pages(player).post(f"{HERE}/entry", {"act": "enter"}, follow=True)
        )
    assert "Join the waiting list" in text(pages(cy).get(HERE))
    pages(cy).post(f"{HERE}/entry", {"act": "enter"})
    assert "Waiting for a place cy" in text(client.get(HERE))
    pages(ada).post(f"{HERE}/entry", {"act": "leave"})
    assert "You have entered" in text(pages(cy).get(HERE))
    assert "Yours Winter Open" in text(pages(cy).get("/tournaments"))
    assert "Open for entry Winter Open" in text(pages(ada).get("/tournaments"))


def test_the_home_page_asks_for_what_a_tournament_waits_for(ada, bo, boss, pages):
    soon = timezone.now() + timedelta(hours=5)
    cup = tournaments.create(boss, starts_at=soon, check_in_hours=1)
    tournaments.add(cup, ada)
    tournaments.add(cup, bo, only_invite=True)
    assert "Winter Open invites you to enter" in text(pages(bo).get("/"))
    assert "check in" not in text(pages(ada).get("/"))
    organising.change(cup.pk, {"check_in_hours": 6}, boss, "Earlier", timezone.now())
    assert "waits for you to check in" in text(pages(ada).get("/"))
    assert "You are checked in" in text(
        pages(ada).post(f"{HERE}/entry", {"act": "check_in"}, follow=True)
    )
    tournaments.start(boss, [ada, bo], reviews_pairings=True)
    assert ["to review" in text(pages(each).get("/")) for each in (boss, ada)] == [True, False]


def test_an_invitations_link_enters_only_on_a_post(ada, boss, pages, client):
    cup = tournaments.create(boss, by_invitation=True)
    lines = read_roster(b"zoe@club.invalid", SitePlayers())
    roster.take(cup.pk, lines, False, boss, "", timezone.now())
    link = f"{HERE}/invitation/{cup.invitations.get().key}"
    assert "Make an account" in text(client.get(link))
    assert all("zoe@" not in client.get(HERE + page).text for page in ("", "/log"))
    assert "Enter as ada" in text(pages(ada).get(link))
    assert "You have entered" in text(pages(ada).post(link, {"act": "enter"}, follow=True))
    assert "no longer open" in text(pages(ada).get(link))


@pytest.mark.slow
def test_my_next_match(four, ada, cy, boss, pages):
    cup = tournaments.start(boss, four, stage_seconds=7 * DAY, half_point_byes=1, stage_count=3)
    match = tournaments.match_of(cup, ada)
    assert f'href="/m/{match.pk}"' in pages(ada).get(HERE).text
    assert pages(ada).get(f"{HERE}/next").url == f"/m/{match.pk}"
    table = text(pages(ada).get(f"/m/{match.pk}"))
    assert "Winter Open , stage 1 If it isn’t over by" in table
    tournaments.beat(cup, ada, cy)
    assert "1 table is still playing. You will be told" in text(pages(ada).get(HERE))
    assert pages(ada).get(f"{HERE}/next").url == HERE
    assert "Rematch" not in text(pages(ada).get(f"/m/{match.pk}"))
    assert "has no rematch" in text(pages(ada).post(f"/m/{match.pk}/rematch", follow=True))

    bye = {"act": "bye", "stage": "3", "reason": "A wedding"}
    assert 'value="A wedding"' in pages(ada).post(f"{HERE}/entry", bye).text
    pages(ada).post(f"{HERE}/entry", bye | {"stage": "2"})
    tournaments.favourites_win(cup)
    assert "You have a bye in stage 2" in text(pages(ada).get(HERE))


@pytest.mark.slow
def test_tie_breaks_explain_themselves(four, ada, bo, cy, dee, boss, client):
    cup = tournaments.start(boss, four, "round_robin")
    assert "Head to head" not in text(client.get(HERE))
    for results in (((ada, dee), (bo, cy)), ((cy, dee), (bo, ada)), ((dee, bo), (ada, cy))):
        for pair in results:
            ladders.end(tournaments.match_of(cup, pair[0]), *pair)
        tournaments.run(cup)
    front = text(client.get(HERE))
    assert "Points Head to head 1 bo 2 1 , which decides 2 ada 2 0 , which decides" in front
    assert "Quality of wins" not in front
    assert "bo 1st ada 2nd cy 3rd" in front
    card = text(client.get(f"{HERE}/players/ADA"))
    assert "Level on points with bo. The tie-break that decides this place: Head to head." in card
    assert "Quality of wins: 2" in card
    grid = text(client.get(f"{HERE}/cross-table"))
    assert "Points 1 Against bo 2 Against ada" in grid
    assert "1 bo 2 1 1 against ada. 1 1 against cy. 0 0 against dee." in grid
    assert "Trophies Silver Winter Open" in text(client.get("/players/ada"))
    assert "Trophies" not in text(client.get("/players/dee"))


def test_a_bracket_shows_what_is_still_to_come(four, ada, dee, boss, client):
    cup = tournaments.start(boss, four, "double_knockout", best_of=3)
    tournaments.beat(cup, dee, ada)
    page = text(client.get(f"{HERE}/bracket"))
    assert "Table 1 Seed 1 ada Matches won: 0 Seed 4 dee Matches won: 1" in page
    assert "Table 4 Still to come Loser of table 1 Loser of table 2" in page


def test_a_brackets_table_has_one_number_everywhere(four, ada, boss, pages):
    cup = tournaments.favourites_win(tournaments.start(boss, four, "knockout"))
    assert "Table 3 of stage 2" in text(pages(boss).get(f"{HERE}/desk"))
    assert "Final Table 3" in text(pages(boss).get(f"{HERE}/bracket"))
    tournaments.rule(cup, tournaments.pairing_of(cup, ada, 2), {ada: 1})
    assert "Awarded table 3 of stage 2" in text(pages(boss).get(f"{HERE}/log"))
    assert "\n2,W2.1,ada," in pages(boss).get(f"{HERE}/results.csv").text


def test_the_log_marks_bots_wherever_a_translation_puts_their_names(ada, bo, boss, client):
    Player.objects.filter(pk=bo.pk).update(is_bot=True)
    words = f"{{0}} <i> {mention(bo.pk)}, after {mention(ada.pk)}"
    log.record(tournaments.create(boss), None, timezone.now(), words)
    page = client.get(f"{HERE}/log").text
    assert re.search(r'\{0\} &lt;i&gt; <span class="bot">bot</span> bo, after ada', page)


def test_a_match_that_was_ruled_on_says_so(four, ada, cy, boss, pages):
    cup = tournaments.start(boss, [ada, four[1], boss, cy])
    match = tournaments.match_of(cup, ada)
    tournaments.rule(cup, tournaments.pairing_of(cup, ada, 1), {boss: 1})
    page = text(pages(cy).get(f"/m/{match.pk}"))
    assert "The result was awarded : 1st boss ada forfeits Ruled on by an organiser who" in page
    assert "Ruled on by an organiser who plays here" in text(pages(cy).get(f"{HERE}/pairings"))
    assert "A mistake This bears on the organiser’s own play" in text(pages(cy).get(f"{HERE}/log"))


def test_a_page_is_sent_again_only_once_something_has_changed(four, ada, cy, boss, client):
    cup = tournaments.start(boss, four)
    stamp = {"stamp": field(client.get(f"{HERE}/pairings"), "stamp")}
    assert client.get(f"{HERE}/pairings", stamp, headers=HTMX).status_code == 204
    tournaments.beat(cup, ada, cy)
    update = client.get(f"{HERE}/pairings", stamp, headers=HTMX)
    assert 'hx-swap-oob="true"' in update.text
    assert "ada wins Points: 1 Seed 3 cy Points: 0" in text(update)
    assert "<html" not in update.text


def test_exports(four, ada, bo, boss, client):
    cup = tournaments.start(boss, four[:3], stage_count=1)
    match = tournaments.beat(cup, ada, bo)
    standings = client.get(f"{HERE}/standings.csv")
    assert standings.text.splitlines()[::3] == [
        "place,player,seed,status,points,buchholz_cut1,buchholz,sonneborn_berger,wins",
        "3,bo,2,entered,0.0,0.0,1.0,0.0,0.0",
    ]
    assert len(read_roster(standings.content, SitePlayers())) == 3
    assert list(csv.reader(io.StringIO(client.get(f"{HERE}/results.csv").text)))[1:4] == [
        ["1", "1", "ada", "bo", "1", "1.0", "played", match.pk],
        ["1", "1", "bo", "ada", "2", "0.0", "played", match.pk],
        ["1", "2", "cy", "", "", "1.0", "full bye", ""],
    ]
    assert client.get(f"{HERE}/standings.json").json()["standings"][2]["player"] == "bo"
    assert client.get(f"{HERE}/results.json").json()["stages"][0]["byes"] == ["cy"]


def test_what_users_wrote_stays_text(ada, bo, boss, pages):
    markup = "<script>{0}</script>"
    cup = tournaments.start(boss, [ada, bo], name=markup, about=markup)
    organising.announce(cup.pk, markup, boss, timezone.now())
    organising.change(cup.pk, {"about": markup * 2}, boss, markup, timezone.now())
    match = tournaments.match_of(cup, ada)
    here = cup.get_absolute_url()
    for path in ("/", "/tournaments", here, f"{here}/log", f"{here}/desk", f"/m/{match.pk}"):
        page = pages(boss).get(path)
        assert markup in text(page)
        assert markup not in page.text


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss", "round_robin", "double_knockout"])
def test_no_page_asks_more_of_the_database_as_the_field_grows(boss, pages, format):
    field, counts = [boss, *ladders.players(7)], []
    for size in (4, 8):
        cup = tournaments.start(boss, field[:size], format, ladder=ladders.site_ladder())
        organising.announce(cup.pk, "Hello", boss, timezone.now())
        here, client = tournaments.favourites_win(cup).get_absolute_url(), pages(boss)
        own = "/bracket" if cup.is_knockout else "/cross-table"
        paths = ["", "/pairings", own, "/players/p01", "/log", "/desk", "/desk/players"]
        counts.append([])
        for path in ("/tournaments", *(here + path for path in (*paths, "/results.csv"))):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts[-1].append(len(queries))
    assert counts[0] == counts[1]
    assert max(counts[0]) <= 22


def test_a_large_bracket_is_cut_into_parts_that_hold_every_table_once():
    event = Event(Terms(Format.DOUBLE_KNOCKOUT), tuple(Entrant(n, n) for n in range(1, 129)))
    sections = bracket(event)
    parts = list(parts_of(sections, 2))
    assert [len(part.lanes[0].boxes) for part in parts] == [16] * 4 + [2] + [16] * 2 + [1, 1]
    slots = [box.slot for part in parts for lane in part.lanes for box in lane.boxes]
    assert sorted(slots) == sorted(b.slot for s in sections for c in s.columns for b in c.boxes)


def test_a_player_who_is_out_is_promised_no_next_match(ada, bo, cy, dee, boss, pages):
    cup = tournaments.start(boss, [ada, bo, cy, dee], "knockout")
    match = tournaments.beat(cup, ada, dee)
    tournaments.beat(cup, bo, cy)
    for player, has_next in ((ada, True), (dee, False)):
        assert ("Your next match" in pages(player).get(cup.get_absolute_url()).text) == has_next
        assert ("My next match" in pages(player).get(f"/m/{match.pk}").text) == has_next


@pytest.mark.parametrize("chosen", [None, 2])
def test_a_copied_swiss_keeps_its_stages_only_if_they_were_chosen(boss, pages, chosen):
    cup = tournaments.start(boss, ladders.players(4), stage_count=chosen)
    form = pages(boss).get(f"/tournaments/new?copy={cup.slug}").context["form"]
    assert (cup.stage_count, form["stage_count"].value()) == (2, chosen)
