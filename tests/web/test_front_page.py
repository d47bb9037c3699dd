"""The ways to play that need no account."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import guests
from accounts.models import Player
from games.lobby import next_level
from games.matches import turns
from games.matches.models import Match
from games.matches.queries import table_for
from games.rooms import actions as rooms
from games.rooms import dealing
from games.rooms.terms import Terms
from games.web.lobby import given_names
from tests.support import ladders, tables
from tests.support.html import text

TABLE = {"preset": "classic", "opponents": "lobby", "seats": 2, "seconds_per_move": 86400}
pytestmark = pytest.mark.django_db


def test_friends_come_first_and_ask_only_for_a_name(client):
    main = text(client.get("/"))
    assert "Your name Play with friends Play now against a bot Join" in main


def test_play_now_deals_a_stranger_in_under_a_name_that_friends_will_not_get(client):
    table = client.post("/new/bot", {"preset": "classic"})
    guest, match = Player.objects.get(), Match.objects.get()
    assert (table.url, match.status, match.host) == (f"/m/{match.pk}", "playing", guest)
    assert "Your name" in text(client.get("/r/new"))
    client.post("/r/new", {"name": "Zoë"})
    assert Player.objects.get().guest_name == "Zoë"
    assert 'id="id_name"' not in client.get("/r/new").text


def test_every_given_name_is_one_that_a_guest_may_have():
    names = given_names._names()
    assert [guests.clean_name(name) for name in names] == names


def test_a_name_is_enough_to_open_a_table(client):
    form = text(client.get("/new"))
    assert "Your name" in form
    assert 'name="own_name"' in client.get("/new").text
    assert not any(words in form for words in ("Rated", "by name", "private link"))
    client.post("/new", TABLE | {"own_name": "Zoë O’Neil"})
    assert Match.objects.get().host.guest_name == "Zoë O’Neil"


@pytest.mark.parametrize(
    ("path", "form", "cause"),
    [
        ("/new", TABLE, "Type a name first"),
        ("/new", TABLE | {"own_name": "Shy Sue"}, "could pass for a bot"),
        (
            "/new",
            TABLE | {"own_name": "Zoë", "seconds_per_move": 30, "weekends": "pause"},
            "an hour",
        ),
        ("/new", TABLE | {"own_name": "Zoë", "rated": "on"}, "Password"),
        ("/new/bot", {"preset": "classic", "level": "brutal"}, "is not a level"),
        ("/new/bot", {"after": "no\0match"}, "Null characters"),
    ],
)
def test_a_refusal_leaves_no_guest_behind(client, path, form, cause):
    assert cause in text(client.post(path, form, follow=True))
    assert not Player.objects.exists()


def test_without_guests_the_front_page_leads_to_an_account(client, settings):
    settings.GUESTS = False
    page = text(client.get("/"))
    assert "Sign up and play" in page
    assert not any(words in page for words in ("Your name", "Play now", "no account"))
    for path, form in (("/new", TABLE | {"own_name": "Zoë"}), ("/new/bot", {"preset": "classic"})):
        assert client.post(path, form).url.startswith("/accounts/login/")
    assert not Player.objects.exists()


def test_home_lists_my_rooms_at_a_constant_cost(ada, bo, cy, pages):
    client, costs = pages(ada), []
    for friend in (bo, cy):
        room = rooms.open_room(friend, timezone.now())
        rooms.join(room.pk, ada, timezone.now())
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            assert f"{friend.username} {room.code}" in text(client.get("/"))
        costs.append(len(queries))
    assert costs[0] == costs[1]
    assert room.code not in pages(bo).get("/").text


def test_home_does_not_call_a_room_playing_while_only_its_bots_are(ada, pages):
    room, client = rooms.open_room(ada, timezone.now(), Terms(bots=["easy"] * 2)), pages(ada)
    (match_id,) = dealing.deal(room.pk, ada, timezone.now())
    assert client.get("/").context["rooms"][0].is_playing
    ada.seats.filter(match=match_id).update(place=3)
    assert not client.get("/").context["rooms"][0].is_playing


def beat_bots(player, *levels, **options):
    match = tables.start(player, bots=levels, **options)
    match.seats.filter(player=player).update(place=1)
    match.seats.filter(player=None).update(place=2)
    Match.objects.filter(pk=match.pk).update(status="finished", ended_at=timezone.now(), turn=None)
    return match


def test_a_win_leads_to_the_same_table_with_better_bots(ada, pages):
    won = beat_bots(ada, "easy", "medium", rules={"wild_twos": False}, seconds_per_move=60)
    pages(ada).post("/new/bot", {"after": won.pk})
    new = Match.objects.get(status="playing")
    assert (new.rules, new.seconds_per_move) == (won.rules, 60)
    assert sorted(new.seats.values_list("bot_level", flat=True)) == ["", "hard", "hard"]


def test_only_a_win_against_bots_below_the_top_has_a_next_level(ada, bo):
    lost = tables.start(ada, bots=["easy"])
    turns.resign(lost.pk, ada, timezone.now())
    against_bo = ladders.end(tables.start(ada, bo), ada, bo)
    for match in (lost, against_bo, beat_bots(ada, "hard"), tables.start(ada, bots=["easy"])):
        assert next_level.level_after(table_for(match.pk, ada)) is None
