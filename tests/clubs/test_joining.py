"""The club's link: joining at once or on approval, its end, and the accounts that it makes."""

import html
import re
from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.models import Club, Player
from games.clubs import founding, membership
from games.matches.errors import InvalidInput
from games.notifications.models import Notice
from tests.support import clubs, ladders
from tests.support.html import text
from tests.support.races import race
from tests.support.visitors import PASSWORD

DESK, INVITE = "/clubs/the-club/desk", "/clubs/the-club/desk/invite"


def subjects(player):
    return list(Notice.objects.filter(player=player).values_list("subject", flat=True))


def test_a_new_club_is_for_members_only_and_one_link_serves_everybody(ada, bo, boss, pages):
    desk = pages(boss).post("/clubs/new", {"name": "The Club"}, follow=True)
    club = Club.objects.get()
    ladder = ladders.club(boss, club=club)
    assert (club.members_only, club.link_path in desk.text, "<svg" in desk.text) == (True,) * 3
    for player in (ada, bo):
        browser = pages(player)
        assert "Join the club" in browser.get(club.link_path).text
        assert browser.get("/clubs/the-club").status_code == 404
        assert "You have joined The Club" in browser.post(club.link_path, follow=True).text
        assert ladders.member(ladder, player).status == "joined"


@pytest.mark.on_postgres
def test_on_approval_nobody_sees_in_until_an_organiser_says_so(ada, bo, boss, pages):
    club = clubs.private(boss, needs_approval=True)
    for player in (ada, ada, bo):
        assert "You have asked to join" in pages(player).post(club.link_path, follow=True).text
    assert pages(ada).get("/clubs/the-club/members").status_code == 404
    assert subjects(boss) == ["The Club: somebody asks to join"] * 2

    for junk in ("x", "9" * 30):
        refused = pages(boss).post(DESK, {"act": "approve", "asker": ["bo", junk]}, follow=True)
        assert "Select a valid choice" in text(refused)
    pages(boss).post(DESK, {"act": "approve", "asker": "ada"})
    pages(boss).post(DESK, {"act": "decline", "asker": ["ada", "bo"]})
    assert [clubs.status(club, player) for player in (ada, bo)] == ["joined", "left"]
    assert subjects(ada) + subjects(bo) == ["Welcome to The Club", "Your request to join The Club"]
    late = pages(boss).post(DESK, {"act": "approve", "asker": "bo"}, follow=True)
    assert "still asking" in late.text


def test_a_renewed_link_is_dead_and_names_no_club(ada, bo, boss, pages):
    club = clubs.private(boss, ada)
    old = club.link_path
    pages(boss).post(INVITE, {"act": "renew"})
    dead = pages(bo).post(old)
    assert (dead.status_code, "The Club" in dead.text) == (404, False)
    assert pages(ada).get(old).url == "/clubs/the-club"
    pages(bo).post(Club.objects.get().link_path)
    assert clubs.status(club, bo) == "joined"


def test_a_link_works_to_the_end_of_its_last_day_where_the_organiser_lives(ada, bo, boss, pages):
    club = clubs.private(boss)
    Player.objects.filter(pk=boss.pk).update(time_zone="Asia/Tokyo")
    day = timezone.now().date() + timedelta(days=3)
    desk = pages(boss).post(INVITE, {"act": "end", "ends_at": day}, follow=True)
    assert f'value="{day}"' in desk.text
    with time_machine.travel(f"{day} 14:59Z"):
        assert pages(ada).post(club.link_path).status_code == 302
    with time_machine.travel(f"{day} 15:00Z"):
        assert pages(bo).post(club.link_path).status_code == 410
        assert "The link has ended" in pages(boss).get(INVITE).text
        pages(boss).post(INVITE, {"act": "renew"})
        assert pages(bo).post(Club.objects.get().link_path).status_code == 302


@pytest.mark.parametrize("day", ["2001-01-01", "9999-12-31", "soon"])
def test_a_last_day_that_cannot_be_is_refused(boss, pages, day):
    clubs.private(boss)
    page = pages(boss).post(INVITE, {"act": "end", "ends_at": day}, follow=True)
    assert re.search("five years ahead|valid date", text(page))
    assert Club.objects.get().link_ends_at is None


def test_an_admin_lets_the_link_make_so_many_accounts(boss, pages, settings):
    settings.SIGN_UP = "invitation"
    club, admin = clubs.private(boss), Player.objects.create_superuser("admin")

    def sign_up_link():
        door = Client().get(club.link_path).text
        return html.unescape("".join(re.findall(r'href="([^"]*)">Make an account', door)))

    assert "Only an admin" in pages(boss).post(INVITE, {"act": "accounts", "count": 1}).text
    assert not sign_up_link()
    pages(admin).post(INVITE, {"act": "accounts", "count": 1})
    link, browser = sign_up_link(), Client()
    form = {"username": "eve", "email": "eve@example.org", "password1": PASSWORD}
    assert browser.post(link, form).url == club.link_path
    browser.post(club.link_path)
    assert clubs.status(club, Player.objects.named("eve")) == "joined"
    assert not sign_up_link()
    assert Client().post(link, form | {"username": "fay"}).status_code == 403


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_of_two_who_race_for_the_last_place_one_gets_it(ada, bo, boss, monkeypatch):
    monkeypatch.setattr(Club, "MOST_MEMBERS", 2)
    club = founding.create(boss, {"name": "Small"}, timezone.now())
    got = race(*(partial(membership.join, club.pk, each, timezone.now()) for each in (ada, bo)))
    assert (got.count("joined"), sum(isinstance(each, InvalidInput) for each in got)) == (1, 1)
