"""Who sees a members-only club's play. tests/security tries every route as a plain outsider."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts import guests
from games import player_actions
from games.engine.rosters.entries import RosterEntry
from games.ladders.models import Ladder
from games.lobby import actions as lobby
from games.matches.models import Match
from games.rooms.models import Room
from games.tournaments import roster
from liars.lib import broadcast
from tests.support import clubs, ladders, rooms, tables, tournaments
from tests.support.html import text


@pytest.fixture
def club(boss, ada, bo):
    return clubs.private(boss, ada, bo)


@pytest.fixture
def ladder(boss, club):
    made = ladders.club(boss, name="Back Room")
    Ladder.objects.filter(pk=made.pk).update(club=club)
    return Ladder.objects.get(pk=made.pk)


def sees(client, *paths):
    return [client.get(path).status_code == 200 for path in paths]


@pytest.mark.on_postgres
def test_a_profile_counts_the_clubs_play_only_for_those_who_may_see_it(
    club, ladder, boss, ada, bo, cy, pages
):
    def profile(viewer):
        return text(pages(viewer).get("/players/ada"))

    before = profile(cy)
    match = ladders.result(ladder, ada, bo)
    tournaments.play_out(tournaments.start(boss, [ada, bo], "knockout", club=club))
    assert profile(cy) == before
    assert all(name in profile(boss) for name in ("Back Room", "Winter Open", "2 of the last 2"))

    club.members_only = False
    club.save()
    assert all(name in profile(cy) for name in ("Back Room", "Winter Open", "2 of the last 2"))
    assert sees(Client(), f"/m/{match.pk}", "/tournaments/winter-open") == [True, True]


def test_a_rematch_is_the_clubs_and_the_lobby_hears_of_neither(
    club, ladder, ada, bo, monkeypatch, django_capture_on_commit_callbacks
):
    heard = set()
    monkeypatch.setattr(broadcast, "send", lambda groups, hint: heard.update(groups))
    monkeypatch.setattr("games.matches.announce.wake", lambda *task: None)
    with django_capture_on_commit_callbacks(execute=True):
        first = ladders.end(ladders.start(ladder, ada, bo), ada, bo)
        again = lobby.rematch(first.pk, bo, timezone.now())
    assert Match.objects.get(pk=again).club == club
    assert heard & {f"match.{again}", "lobby"} == {f"match.{again}"}


def test_the_api_takes_a_hidden_ladder_for_none(ladder, cy, api):
    cy.is_organiser = True
    cy.save()
    event = {"name": "Mine", "format": "swiss", "seconds_per_move": 86400}
    for path, body in (("/matches", {}), ("/tournaments", event)):
        hidden, missing = (
            api(cy).post(path, body | {"game": "poker", "ladder": slug})
            for slug in ("back-room", "side-room")
        )
        assert (hidden.status_code, hidden.text) == (422, missing.text.replace("side", "back"))


@pytest.mark.on_postgres
def test_somebody_removed_plays_on_and_then_keeps_only_their_own_matches(
    club, ladder, boss, ada, bo, pages, api
):
    others = ladders.result(ladder, boss, bo)
    event = tournaments.start(boss, [ada, bo], "knockout", club=club)
    match, client = tournaments.match_of(event, ada), pages(ada)
    paths = (f"/m/{match.pk}", "/tournaments/winter-open", "/ladders/back-room", f"/m/{others.pk}")
    assert sees(client, *paths) == [True] * 4

    event.co_organisers.add(ada)
    player_actions.remove_from_club(club.pk, ada, boss, "Rude", timezone.now())
    assert sees(client, *paths, "/tournaments/winter-open/desk") == [True, True, *[False] * 3]
    if match.turn_player != ada:
        tables.play(match, "1x3")
    move = {"version": match.version, "move": "1xA"}
    assert api(ada).post(f"/matches/{match.pk}/moves", move).status_code == 200

    tournaments.play_out(event)
    assert sees(client, *paths) == [True, False, False, False]
    assert [each["id"] for each in client.get("/accounts/data/download/").json()["matches"]] == [
        match.pk
    ]


def test_a_mailed_invitation_opens_that_tournament_and_nothing_else(club, ladder, boss, cy, pages):
    event = tournaments.create(boss, club=club)
    line = RosterEntry(1, None, "visitor@example.invalid", None)
    roster.take(event.pk, [line], True, boss, "", timezone.now())
    page, client = event.get_absolute_url(), pages(cy)
    link, guess = (f"{page}/invitation/{key}" for key in (event.invitations.get().key, "0" * 32))
    assert sees(Client(), link, guess, page) == [True, False, False]
    client.post(link, {"act": "enter"})
    assert sees(client, page, "/ladders/back-room") == [True, False]
    assert sees(Client(), link) == [False]


@pytest.mark.on_postgres
def test_a_public_ladder_shows_the_ratings_of_a_clubs_tournament_but_not_who_met(
    club, boss, ada, bo, pages
):
    event = tournaments.start(boss, [ada, bo], "knockout", club=club, ladder=ladders.site_ladder())
    key = tournaments.beat(event, ada, bo).pk
    paths = ("results", "results?names=ada+bo", "players/ada")
    for client, is_member in ((Client(), False), (pages(boss), True)):
        shown = [key in client.get(f"/ladders/poker/{path}").text for path in paths]
        assert shown + sees(client, f"/m/{key}/rating") == [is_member] * 4
    ledger = text(Client().get("/ladders/poker/players/ada"))
    assert "A match in a members-only club" in ledger
    assert "1520" in ledger


def test_a_room_keeps_the_guests_that_it_has_and_admits_only_members(club, ada, bo, cy, pages):
    guest = guests.create_guest("Zoë", timezone.now())
    room = rooms.open_room(ada, guest)
    Room.objects.update(club=club)
    (match,) = rooms.deal(room)
    assert match.club == club
    rooms.finish_after_a_bluff(match)
    paths = (room.path, f"{room.path}/tv", f"/m/{match.pk}?key={match.invitation_key}")
    assert sees(pages(guest), *paths) == sees(pages(bo), *paths) == [True] * 3
    assert sees(pages(cy), *paths) == sees(Client(), *paths) == [False] * 3
    assert "For the club’s members only" in text(pages(ada).get(room.path))


@pytest.mark.parametrize("path", ["/ladders/back-room/results", "/r/no-such-room"])
def test_a_member_who_is_signed_out_is_led_to_sign_in_and_back(ladder, path):
    link = f'<a href="/accounts/login/?next={path.replace("/", "%2F")}">sign in</a>'
    assert link in Client().get(path).text
