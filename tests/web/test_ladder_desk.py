import re
from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import timezone

from accounts.models import AuditEntry, Club, ClubMember, Player
from games import player_actions
from games.ladders.models import Ladder
from tests.support import clubs, ladders
from tests.support.html import text
from tests.support.times import NOON

pytestmark = pytest.mark.on_postgres

SETTINGS = {
    "name": "The Club",
    "open_challenges": 10,
    "rest_days": 0,
    "idle_days": 90,
    "season_pull": 50,
}
NEW = SETTINGS | {"preset": "quick", "seats": 3, "seconds_per_move": 86400}
DESK = "/ladders/the-club/desk"


@pytest.fixture(autouse=True)
def _at_noon():
    with time_machine.travel(NOON):
        yield


def test_an_organiser_creates_a_ladder_whose_season_ends_at_their_midnight(boss, pages):
    Player.objects.update(time_zone="America/New_York")
    more = {"name": "Café <b>Club</b>", "poker_wild_twos": "false", "season_ends_at": "2027-08-31"}
    page = pages(boss).post("/ladders/new", NEW | more, follow=True)
    ladder = Ladder.objects.exclude(club=None).get()
    assert (ladder.seat_count, ladder.rules["out_at"], ladder.rules["wild_twos"]) == (3, 4, False)
    assert ladder.season_ends_at == datetime(2027, 9, 1, 4, tzinfo=UTC)
    assert ">Café &lt;b&gt;Club&lt;/b&gt;</h1>" in page.text
    assert 'value="2027-08-31"' in pages(boss).get(f"/ladders/{ladder.slug}/desk").text


def test_any_name_gets_an_address_of_its_own(boss, pages):
    club = clubs.create(boss)
    for name in ("New", "将棋", "囲碁", "poker", "x" * 60):
        assert (
            pages(boss)
            .post("/ladders/new", NEW | {"name": name, "club": club.slug}, follow=True)
            .status_code
            == 200
        )
    slugs = club.ladders.order_by("pk").values_list("slug", flat=True)
    assert list(slugs) == ["new-2", "ladder", "ladder-2", "poker-2", "x" * 34]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "liar’s poker"}, "Another ladder has that name"),
        ({"name": "\u200b"}, "invisible characters"),
        ({"season_ends_at": "2027-06-30"}, "from today to five years ahead"),
        ({"season_ends_at": "9999-12-31"}, "from today to five years ahead"),
        ({"season_pull": 101}, "less than or equal to 100"),
        ({"drawn_only": "on", "seconds_per_move": 60}, "need a clock of 12 hours"),
        ({"seats": 8, "poker_out_at": "8"}, "could need 56 cards"),
    ],
)
def test_a_refused_ladder_keeps_what_was_typed(boss, pages, fields, cause):
    ladders.site_ladder()
    page = text(pages(boss).post("/ladders/new", NEW | fields | {"about": "Fridays"}))
    assert cause in page
    assert "Fridays" in page
    assert not Club.objects.exists()


def test_the_desk_is_for_the_clubs_own_organisers_and_admins(ada, bo, boss, pages, client):
    match = ladders.result(ladders.club(boss), ada, bo)
    rival = Player.objects.create_user("rival", is_organiser=True)
    refused = pages(ada).get("/ladders/new")
    assert refused.status_code == 403
    assert "ask this site’s admin to make you an organiser" in text(refused)
    for url in (DESK, f"{DESK}/report", f"{DESK}/log"):
        assert client.get(url).url.startswith("/accounts/login/")
        assert [pages(each).get(url).status_code for each in (ada, rival, boss)] == [403, 403, 200]
    for outsider in (pages(ada), pages(rival), client):
        outsider.post(DESK, SETTINGS | {"reach": 1, "reason": "Mine"})
        outsider.post(f"/m/{match.pk}/rating", {"void": "", "reason": "Mine"})
    assert [row.act for row in AuditEntry.objects.all()] == ["create"]
    assert pages(Player.objects.create_superuser("root")).get(DESK).status_code == 200
    ClubMember.objects.update(is_organiser=False)
    assert pages(boss).get(DESK).status_code == 403


def test_every_change_is_in_the_log(boss, pages):
    ladders.club(boss)
    desk = pages(boss)
    desk.post(DESK, SETTINGS | {"reach": 5, "drawn_only": "on", "reason": "Too many"})
    log = text(desk.get(f"{DESK}/log"))
    for line in ("Too many", "opponents: no → yes", "may challenge: none → 5"):
        assert line in log
    assert AuditEntry.objects.count() == 2


def test_a_stale_page_changes_only_what_was_edited_on_it(boss, pages):
    ladder, desk = ladders.club(boss), pages(boss)
    shown = dict(re.findall(r'name="(initial-\w+)" value="([^"]*)"', desk.get(DESK).text))
    first = {"season_ends_at": "2027-08-31", "drawn_only": "on"}
    for edits in (first, {"about": "Fridays"}):
        desk.post(DESK, SETTINGS | shown | edits | {"reason": "So"})
    ladder.refresh_from_db()
    assert (ladder.about, ladder.drawn_only, ladder.has_seasons) == ("Fridays", True, True)
    assert "none → 31 August 2027, 23:59 UTC" in text(desk.get(f"{DESK}/log"))


def test_closing_a_ladder_cancels_its_waiting_tables(ada, bo, boss, pages):
    ladder = ladders.club(boss)
    ladders.challenge(ladder, ada, bo)
    ladders.start(ladder, bo, ada)
    pages(boss).post(DESK, SETTINGS | {"is_closed": "on", "reason": "So"})
    assert sorted(ladder.matches.values_list("match__status", flat=True)) == ["aborted", "playing"]


def test_the_report_leads_to_a_pairs_results(ada, bo, cy, boss, pages):
    ladder = ladders.club(boss)
    thrown = [ladders.result(ladder, ada, bo, private=True) for _ in range(3)]
    ladders.result(ladder, ada, cy)
    link = re.search(r'href="([^"]*)">\s*Their results', pages(boss).get(f"{DESK}/report").text)[1]
    page = pages(boss).get(link)
    assert [each.match_id for each in page.context["results"]] == [m.pk for m in thrown[::-1]]
    assert "Resigned in round 1" in text(page)
    assert "No result here" in text(pages(boss).get("/ladders/the-club/results?names=ada+%00"))


def test_an_admin_cannot_close_the_sites_own_ladder(db, pages):
    ladder, root = ladders.site_ladder(), Player.objects.create_superuser("root")
    changes = {"is_closed": "on", "season_ends_at": "2027-08-31", "rest_days": 1, "reason": "So"}
    pages(root).post("/ladders/poker/desk", SETTINGS | changes)
    assert ladder.log.get().after == {"rest_days": 1}


def test_a_ruling_is_public_and_says_when_its_maker_played(ada, boss, pages, client):
    club = ladders.club(boss)
    match = ladders.result(club, ada, boss, private=True)
    url = f"/m/{match.pk}/rating"
    places = {f"place_{p.pk}": n for p, n in ((boss, 1), (ada, ""))}
    refused = pages(boss).post(url, places | {"reason": "I had won"})
    assert "Give a place to each player" in text(refused)
    assert 'value="I had won"' in refused.text
    pages(boss).post(url, {name: n or 2 for name, n in places.items()} | {"reason": "I had won"})
    assert "being worked out again" in text(client.get(url))
    ladders.tend(club)
    page = text(client.get(url))
    assert "boss, who played in it, corrected this result" in page
    assert "Before: 1st ada, 2nd boss. After: 1st boss, 2nd ada." in page
    assert "The table was private" in page
    assert "Corrected" in text(client.get("/ladders/the-club/results"))


@pytest.mark.parametrize(
    ("sent", "cause"),
    [({"winner": "0", "reason": "A slip"}, "Give a place"), ({"void": ""}, "Give a reason")],
)
def test_a_ruling_that_names_nobody_or_gives_no_reason_changes_nothing(
    ada, bo, boss, pages, sent, cause
):
    club = ladders.club(boss)
    match = ladders.result(club, ada, bo)
    assert cause in text(pages(boss).post(f"/m/{match.pk}/rating", sent))
    assert not club.log.filter(match_id=match.pk).exists()


def test_the_award_page_leads_to_the_match_and_marks_who_is_out(ada, bo, cy, boss, pages):
    match = ladders.end(ladders.start(ladders.club(boss, seats=3), ada, bo, cy), ada, cy)
    page = pages(boss).get(f"{DESK}/matches/{match.pk}")
    assert f'href="/m/{match.pk}"' in page.text
    assert re.findall(r"Place of (\w+) \(already out\)", text(page)) == ["cy"]
    assert page.context["desk_tab"].label == "Matches"


def test_a_suspended_organiser_cannot_read_the_desk(ada, boss, pages):
    path = f"/ladders/{ladders.club(boss).slug}"
    player_actions.suspend(boss, 1, ada, "Rude", timezone.now())
    desk = [f"{path}/desk{page}" for page in ("", "/matches", "/report", "/log")]
    assert {pages(boss).get(page).status_code for page in desk} == {403}
    assert desk[0] not in pages(boss).get(path).text
