"""A club's two months, through the pages and the API, while a stranger tries every door.

Eight people make accounts by its link, play on its ladder, and play a monthly Swiss twice.
"""

import csv
import html
import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from asgiref.sync import async_to_sync
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.jobs import sweep
from games.ladders.models import Ladder
from games.matches.models import Match
from games.notifications.models import Notice
from tests.support import ladders, tables
from tests.support.html import text
from tests.support.sockets import OPENS, headers_of, knock
from tests.support.visitors import PASSWORD

NAMES = [f"member{number:02}" for number in range(8)]
CLUB, LADDER = "/clubs/night-owls", "/ladders/owl-ladder"
CUPS = ["/tournaments/moon-cup-january-2027", "/tournaments/moon-cup-february-2027"]
SECRETS = ("Night Owls", "Owl Ladder", "Moon Cup", "night-owls", "owl-ladder", "moon-cup")
SIGN_UP = re.compile(r'href="(/accounts/signup/\?[^"]*invitation[^"]*)"')
STAGES, TABLES = 3, len(NAMES) // 2
# One lost round ends a match.
GAME = {"preset": "classic", "poker_out_at": 3, "seats": 2, "seconds_per_move": 86400}


def on(month, day, hour=12):
    return datetime(2027, month, day, hour, tzinfo=UTC)


class Club:
    def __init__(self, traveller, api):
        self.traveller, self.api = traveller, api
        self.browsers, self.programs = {}, {}

    def run_until(self, end):
        """The workers look in every other day on the way."""
        while timezone.now() < end:
            self.traveller.move_to(min(end, timezone.now() + timedelta(days=2)))
            tables.sweep_at(timezone.now())
            sweep.tend_tournaments(timezone.now)
            sweep.tend_ladders(timezone.now)

    def join(self, name, link):
        browser = self.browsers[name] = Client()
        sign_up = html.unescape(SIGN_UP.search(browser.get(link).text)[1])
        account = {"username": name, "email": f"{name}@example.invalid", "password1": PASSWORD}
        assert browser.post(sign_up, account).url == link
        assert browser.post(link).url == CLUB
        self.programs[name] = self.api(Player.objects.named(name))

    def play_what_is_dealt(self):
        """The opener claims four aces, and is called."""
        played = []
        for match in Match.objects.filter(status="playing"):
            opener, caller = (player.username for player in tables.in_turn_order(match))
            for name, move, version in ((opener, "4xA", 0), (caller, "call", 1)):
                body = {"version": match.version + version, "move": move}
                answer = self.programs[name].post(f"/matches/{match.pk}/moves", body)
                assert answer.status_code == 200, answer.text
            assert answer.json()["status"] == "finished"
            played.append(match.pk)
        self.run_until(timezone.now() + timedelta(hours=1))
        return played


def paths_to(match, cup):
    """Pages and exports, the API, and sockets."""
    pages = [CLUB, *(f"{CLUB}/{each}" for each in ("members", "announcements", "calendar.ics"))]
    pages += [LADDER, f"{LADDER}/results", f"{LADDER}/standings.csv", f"{LADDER}/players/member00"]
    pages += [cup, *(f"{cup}/{each}" for each in ("pairings", "standings.csv", "results.json"))]
    pages += [f"/m/{match}{each}" for each in ("", "/review", "/review.json", "/rating")]
    sockets = [f"/ws/m/{match}", cup.replace("/tournaments/", "/ws/t/")]
    return pages, [LADDER, cup, f"/matches/{match}"], sockets


def answers(browser, program, match, cup):
    pages, calls, sockets = paths_to(match, cup)
    return (
        {path: browser.get(path).status_code for path in pages}
        | {f"API {path}": program.get(path).status_code for path in calls}
        | {path: async_to_sync(knock)(path, headers_of(browser)) for path in sockets}
    )


def public_pages(browser, program):
    paths = ("/lobby", "/clubs", "/ladders", "/ladders/poker", "/tournaments", "/players/member00")
    return [*(text(browser.get(path)) for path in paths), program.get("/ladders/poker").text]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_clubs_two_months_of_which_a_stranger_sees_nothing(settings, pages, api):
    settings.SIGN_UP = "invitation"
    with time_machine.travel(on(1, 1), tick=False) as traveller:
        club = Club(traveller, api)
        organiser = pages(Player.objects.create_user("olive", is_organiser=True))
        admin = pages(Player.objects.create_superuser("root"))
        eve = Player.objects.create_user("eve")
        stranger = pages(eve), api(eve)

        # The link makes so many accounts, and no more.
        desk = organiser.post("/clubs/new", {"name": "Night Owls"}).url
        admin.post(desk, {"act": "accounts", "count": len(NAMES)})
        link = re.search(r'id="link" value="https?://[^/]+([^"]+)"', organiser.get(desk).text)[1]
        for name in NAMES:
            club.join(name, link)
        assert "/accounts/signup/" not in Client().get(link).text
        member = club.browsers["member00"], club.programs["member00"]
        before = public_pages(*stranger)

        ladder = {"name": "Owl Ladder", "club": "night-owls", "open_challenges": 10}
        ladder |= {"rest_days": 0, "idle_days": 90, "season_pull": 50}
        assert organiser.post("/ladders/new", GAME | ladder).url == LADDER
        cup = {"name": "Moon Cup", "format": "swiss", "stage_count": STAGES, "ladder": "owl-ladder"}
        cup |= {"starts_at": "2027-01-25T19:00", "period": "month", "call": "enter"}
        cup |= {"cycles": 1, "best_of": 1, "half_point_byes": 0, "allows_vacation": "on"}
        made = organiser.post("/tournaments/new?club=night-owls", GAME | cup)
        assert made.status_code == 302, text(made)
        organiser.post(
            f"{CLUB}/desk/news", {"act": "announce", "text": "Welcome to **Night Owls**"}
        )

        club.run_until(on(1, 5))
        for browser in club.browsers.values():
            browser.post(f"{LADDER}/keep-going", {"wanted": 1, "seats": 2, "clock": 86400})
        club.run_until(on(1, 5, 13))
        for browser in club.browsers.values():
            browser.post(f"{LADDER}/keep-going", {"stop": ""})
        assert public_pages(*stranger) == before
        assert len(club.play_what_is_dealt()) == TABLES

        for month, path in enumerate(CUPS, 1):
            club.run_until(on(month, 24))
            organiser.post(f"{path}/entry", {"act": "leave", "reason": "Refereeing"})
            club.run_until(on(month, 25, 19))
            assert public_pages(*stranger) == before
            stages = [club.play_what_is_dealt() for _ in range(STAGES)]
            assert [len(each) for each in stages] == [TABLES] * STAGES
            report = member[1].get(path).json()
            assert report["status"] == "finished"
            assert sorted(line["player"] for line in report["standings"]) == NAMES

            match = stages[-1][0]
            for who, expected in ((member, {200, OPENS}), (stranger, {404, 403})):
                got = answers(*who, match, path)
                assert set(got.values()) == expected, got

        club.run_until(on(3, 1))
        signed_out = answers(Client(), stranger[1], match, CUPS[1])
        assert set(signed_out.values()) == {302, 403, 404}, signed_out
        assert public_pages(*stranger) == before
        assert [each for each in SECRETS if each in " ".join(before)] == []
        assert not Notice.objects.filter(player=eve).exists()

        standings = list(csv.DictReader(member[0].get(f"{LADDER}/standings.csv").text.splitlines()))
        assert {row["player"]: row["matches"] for row in standings} == dict.fromkeys(NAMES, "7")
        ladders.assert_sound(Ladder.objects.get(slug="owl-ladder"))
        home = text(member[0].get(CLUB))
        assert [each for each in ("Welcome to Night Owls", "March 2027") if each not in home] == []
