"""Organisers, leaving and removal, and what a club's pages cost."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.clubs import organisers_of
from accounts.models import Player
from games import player_actions
from games.clubs import membership, rooms
from games.rooms import actions as room_actions
from games.rooms.queries import member_of
from tests.support import clubs, ladders, tournaments


def act(browser, player, act, **fields):
    path = f"/clubs/the-club/desk/members/{player.pk}"
    return browser.post(path, {"act": act, **fields}, follow=True)


def test_an_organiser_needs_no_role_to_run_all_that_the_club_has(ada, boss, pages):
    club = clubs.private(boss, ada)
    things = (club, ladders.club(boss, club=club), tournaments.create(boss, club=club))

    def desks(player):
        return {pages(player).get(f"{each.get_absolute_url()}/desk").status_code for each in things}

    assert desks(ada) == {403}
    act(pages(boss), ada, "appoint")
    assert desks(ada) == {200}
    act(pages(ada), boss, "demote")
    assert desks(boss) == {403}


def test_the_last_organiser_can_neither_step_down_nor_leave(ada, boss, pages):
    club = clubs.private(boss, ada)
    leaving = pages(boss).post("/clubs/the-club/leave", follow=True)
    for page in (leaving, act(pages(boss), boss, "demote")):
        assert "Make another member an organiser first" in page.text
    assert organisers_of(club).get() == boss


@pytest.mark.on_postgres
def test_a_deleted_organisers_club_passes_on_and_an_empty_one_closes(ada, bo, cy, boss, pages):
    club = clubs.create(boss, ada, bo)
    exported = pages(boss).get("/accounts/data/download/").json()["clubs"]
    assert [(each["club__slug"], each["is_organiser"]) for each in exported] == [("the-club", True)]
    for player, heir in ((boss, ada), (ada, bo), (bo, None)):
        player_actions.delete_account(player, timezone.now())
        assert (clubs.status(club, player), organisers_of(club).first()) == (None, heir)
    assert pages(cy).post(club.link_path).status_code == 410
    assert "The Club" not in pages(cy).get("/clubs").text


def test_somebody_removed_loses_their_places_and_returns_only_by_invitation(ada, boss, pages):
    club, now = clubs.private(boss, ada), timezone.now()
    ladder, cup = ladders.club(boss, club=club), tournaments.create(boss, club=club)
    room = rooms.open_room(club.pk, boss, now)
    room_actions.join(room.pk, ada, now)
    tournaments.add(cup, ada)
    ladders.result(ladder, ada, boss)

    act(pages(boss), ada, "remove", reason="Rude")
    assert (ladders.member(ladder, ada).status, member_of(room, ada)) == ("left", None)
    assert pages(ada).get(cup.get_absolute_url()).status_code == 404
    assert "has removed you" in pages(ada).post(club.link_path).text

    act(pages(boss), ada, "invite")
    pages(ada).post("/clubs/the-club/join")
    member = ladders.member(ladder, ada)
    assert (member.status, member.rating) == ("joined", 1520)


def test_a_stale_settings_page_does_not_open_a_club_that_was_hidden_meanwhile(boss, pages):
    club = clubs.private(boss)
    stale = {"name": "Renamed", "initial-name": "The Club", "kind": "open", "initial-kind": "open"}
    pages(boss).post("/clubs/the-club/desk/settings", stale)
    club.refresh_from_db()
    assert (club.name, club.slug, club.members_only) == ("Renamed", "the-club", True)


@pytest.mark.slow
@pytest.mark.on_postgres
def test_a_larger_club_costs_its_pages_no_more_queries(boss, pages):
    club, browser, now = clubs.private(boss), pages(boss), timezone.now()
    own = ("", "/members", "/desk", "/desk/invite", "/desk/log")
    paths = ["/", "/clubs", "/ladders", *(f"/clubs/the-club{page}" for page in own)]

    def grow(number):
        member, asker = (Player.objects.create_user(f"{name}{number}") for name in "ma")
        membership.invite(club.pk, [member], boss, now)
        clubs.add(club, member, is_organiser=True)
        clubs.add(club, asker, status="asking")
        clubs.create(member, boss, name=f"Another {number}")
        ladders.club(boss, club=club, name=f"Ladder {number}")
        tournaments.create(boss, club=club, name=f"Cup {number}", starts_at=now + timedelta(days=9))
        rooms.open_room(club.pk, member, now)

    def cost(path):
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200
        return len(queries)

    grow(0)
    browser.get("/")
    small = {path: cost(path) for path in paths}
    for number in range(1, 4):
        grow(number)
    assert {path: cost(path) for path in paths} == small
