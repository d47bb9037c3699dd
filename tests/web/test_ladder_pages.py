import csv
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import NAME_PATTERN
from games import player_actions
from games.clubs import membership
from games.ladders import members, rulings
from games.ladders.models import Ladder, Member, Seek
from games.matches.models import Match
from tests.support import ladders, tables
from tests.support.html import HTMX, field, text

pytestmark = pytest.mark.on_postgres


@pytest.fixture
def ladder(db):
    return ladders.site_ladder()


def end_season(ladder):
    Ladder.objects.filter(pk=ladder.pk).update(season_ends_at=timezone.now())
    ladders.tend(ladder)


def test_a_table_shows_the_stakes_before_and_the_reasons_after(ladder, ada, bo, pages):
    ladders.result(ladder, ada, bo)
    match = ladders.challenge(ladder, ada, bo)
    url = f"/m/{match.pk}"
    offer = text(pages(bo).get(url))
    assert "Win +22 Loss \N{MINUS SIGN}18" in offer
    assert "ada 1520 ? , bo 1480 ?" in offer
    pages(bo).post(f"{url}/join")
    assert "Win +18 Loss \N{MINUS SIGN}22" in text(pages(ada).get(url))
    ladders.end(match, bo, ada)
    waiting = pages(bo).get(url)
    assert "being worked out" in text(waiting)

    ladders.follow_events()
    stamps = {name: field(waiting, name) for name in ("stamp", "order_stamp")}
    after = text(pages(bo).get(f"{url}/updates", stamps, headers=HTMX))
    assert "1st bo 1480 +22 1502" in after
    assert "Why you got +22.3 Against Scored Expected Points ada rated 1520 100% 44% +22.3" in after


def test_a_duel_shows_what_a_draw_is_worth(ada, bo, pages):
    match = ladders.start(ladders.site_ladder("duel"), ada, bo)
    assert "Win +20 Draw ±0 Loss \N{MINUS SIGN}20" in text(pages(ada).get(f"/m/{match.pk}"))


def test_a_larger_table_says_whether_its_players_were_drawn(ladder, pages, client):
    players = ladders.players(4)
    chosen = ladders.start(ladder, *players[:3])
    assert "chose each other" in text(client.get(f"/m/{chosen.pk}"))
    for player in players:
        pages(player).post("/ladders/poker/keep-going", {"wanted": 2, "seats": 4, "clock": 86400})
    for hours in (0, 24):
        ladders.tend(ladder, timezone.now() + timedelta(hours=hours))
    page = text(pages(players[0]).get(f"/m/{Match.objects.get(drawn=True).pk}"))
    assert "The ladder matched these players up" in page
    assert "1st +20 2nd +7 3rd \N{MINUS SIGN}7 4th \N{MINUS SIGN}20" in page
    pages(players[0]).post("/ladders/poker/keep-going", {"stop": ""})
    assert Seek.objects.count() == 3


def test_the_standings_offer_a_challenge_only_within_reach(boss, pages):
    club, players = ladders.club(boss, seats=4, reach=1), ladders.players(4)
    ladders.result(club, *players)
    page = pages(players[2]).get("/ladders/the-club")
    assert re.findall(r'aria-label="Challenge (\w+)"', page.text) == ["p01", "p03"]
    refused = pages(players[2]).post("/ladders/the-club/challenge", {"name": "p00, p03"})
    assert "p00 is 2 places above you" in text(refused)
    assert 'value="p00, p03"' in refused.text


@pytest.mark.parametrize("query", ["", "?name=p"])
def test_reach_to_an_idle_member_goes_by_their_own_rating(boss, pages, query):
    club, players = ladders.club(boss, seats=6, reach=2), ladders.players(6)
    ladders.result(club, *players)
    long_ago = timezone.now() - timedelta(days=100)
    Member.objects.filter(player__in=[players[0], players[4]]).update(last_played_at=long_ago)
    ladders.tend(club)
    page = pages(players[5]).get(f"/ladders/the-club{query}")
    assert re.findall(r'aria-label="Challenge (\w+)"', page.text) == ["p02", "p03", "p04"]


def test_a_trophy_shows_on_its_winners_profile(ada, bo, boss, client):
    club = ladders.club(boss)
    ladders.result(club, ada, bo)
    end_season(club)
    assert "Trophies Silver The Club, season 1" in text(client.get("/players/bo"))


def test_a_challenge_on_the_sites_ladder_leads_to_a_rated_table(ada, bo, pages):
    ladders.site_ladder("duel")
    form = pages(ada).get("/ladders/duel/challenge?name=bo", follow=True).context["form"]
    shown = {name: value for name in form.fields if (value := form[name].value())}
    pages(ada).post("/new", shown)
    match = Match.objects.get()
    assert (match.rating.ladder.slug, match.seats.get(accepted=False).player) == ("duel", bo)


def test_paging_and_jump_to_me(ladder, pages, monkeypatch):
    monkeypatch.setattr("games.web.ladders.shared.LadderPages.page_length", 3)
    players = ladders.players(8)
    ladders.result(ladder, *players)
    page = pages(players[5]).get("/ladders/poker/me", follow=True)
    assert page.redirect_chain == [("/ladders/poker?page=2#you", 302)]
    assert [line.name for line, _ in page.context["lines"]] == ["p03", "p04", "p05"]
    assert re.search(r'id="you"[^>]*>\s*<td>\s*6\s*</td>', page.text)
    for asked, shown in (("x", 1), ("99", 3), ("9" * 5000, 1)):
        assert f"Page {shown} of 3" in text(pages(players[0]).get(f"/ladders/poker?page={asked}"))


def test_the_lobby_hides_a_table_that_the_viewer_could_not_sit_at(ada, bo, cy, boss, pages):
    club = ladders.club(boss, by_invitation=True)
    membership.invite(club.club_id, [ada, bo], boss, timezone.now())
    match = tables.open_table(ada, ladder=club)
    for path in ("/lobby", "/ladders/the-club"):
        assert [match.pk in pages(each).get(path).text for each in (bo, cy)] == [True, False]


def test_standings_export_as_csv(ada, bo, boss, pages):
    club = ladders.club(boss)
    ladders.result(club, ada, bo)
    end_season(club)
    today, final = (
        list(csv.reader(pages(bo).get(f"/ladders/the-club/{name}.csv").text.splitlines()))
        for name in ("standings", "seasons/1")
    )
    assert today[1] == ["1", "ada", "1510", "yes", "1", "0", "0", "0", str(timezone.localdate())]
    assert final == [
        ["rank", "player", "rating", "provisional", "matches", "wins", "draws", "losses"],
        ["1", "ada", "1520", "yes", "1", "1", "0", "0"],
        ["2", "bo", "1480", "yes", "1", "0", "0", "1"],
    ]
    assert not any(NAME_PATTERN.match(f"{start}A1") for start in "=+-@\t\r ")


def test_a_deleted_account_leaves_its_results_but_not_its_name(ada, boss, pages):
    club, (gone,) = ladders.club(boss), ladders.players(1)
    match = ladders.result(club, gone, ada)
    end_season(club)
    rulings.void(club.pk, match.pk, boss, "Odd", timezone.now())
    ladders.tend(club)
    player_actions.delete_account(gone, timezone.now())
    paths = ("/results", "/seasons", "/seasons/1", "/players/ada")
    for url in (*(f"/ladders/the-club{path}" for path in paths), f"/m/{match.pk}/rating"):
        page = pages(boss).get(url).text
        assert ("Former player" in page, "p00" in page) == (True, False), url


def test_a_players_download_has_their_ledger(ladder, ada, bo, pages):
    match = ladders.result(ladder, ada, bo)
    (own,) = pages(bo).get("/accounts/data/download/").json()["ladders"]
    (entry,) = own["ledger"]
    assert (own["ladder"], own["rating"]) == ("poker", 1480)
    assert (entry["result"], entry["change"]) == (match.pk, -20)


@pytest.mark.parametrize(
    "path",
    ["chess", "poker/players/ada", "poker/players/%00", "poker/seasons/1", "poker/seasons/1.csv"],
)
def test_what_does_not_exist_is_not_found(ladder, ada, pages, path):
    assert pages(ada).get(f"/ladders/{path}").status_code == 404


@pytest.mark.slow
def test_a_pages_query_count_does_not_grow(ada, boss, pages, api):
    club, others = ladders.club(boss), iter(ladders.players(2))
    members.join(club.pk, boss, timezone.now())
    pages(ada).post("/ladders/the-club/keep-going", {"wanted": 9, "seats": 2, "clock": 86400})

    def grow():
        other = next(others)
        ladders.club(boss, name=f"Club of {other}")
        matches = [ladders.result(club, ada, other) for _ in range(4)]
        rulings.void(club.pk, matches[0].pk, boss, "Odd", timezone.now())
        ladders.tend(club)
        end_season(club)
        tables.open_table(other, ladder=club)
        return matches[0], ladders.start(club, ada, other)

    def counts(ruled, running):
        player, organiser = pages(ada), pages(boss)
        on_it = [
            "",
            "?name=p",
            "/results",
            "/seasons",
            "/seasons/1",
            "/players/ada",
            "/standings.csv",
        ]
        urls = [
            "/",
            "/lobby",
            "/ladders",
            "/players/ada",
            f"/m/{ruled.pk}",
            f"/m/{ruled.pk}/rating",
            f"/m/{running.pk}",
        ]
        requests = [(player, url) for url in urls + [f"/ladders/the-club{path}" for path in on_it]]
        requests += [
            (organiser, f"/ladders/the-club/desk{path}") for path in ("", "/report", "/log")
        ]
        for requester, url in [*requests, (api(ada), "/ladders/the-club")]:
            with CaptureQueriesContext(connection) as queries:
                assert requester.get(url).status_code == 200
            yield len(queries)

    few = list(counts(*grow()))
    latest = grow()
    assert Member.objects.filter(listed=True).count() == 3
    assert list(counts(*latest)) == few
    assert max(few) <= 22
