import logging
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.matches import chat
from games.matches.models import Partygoer
from games.rooms import actions, queries
from games.rooms.models import Room
from games.rooms.terms import Pace, Terms
from liars.ops.logs.formats import Text
from tests.support import ladders, rooms
from tests.support.html import HTMX

pytestmark = pytest.mark.django_db
TERMS = {"preset": "quick", "pace": "days", "bot_count": 2, "level": "hard", "card": "Sing"}


@pytest.fixture
def room(ada, bo):
    return rooms.open_room(ada, bo)


def as_(player):
    client = Client()
    client.force_login(player)
    return client


def joined(room, name):
    client = Client()
    assert client.post(room.path, {"name": name}).url == room.path
    return client


def names_in(room):
    return [member.player.name for member in queries.present(room)]


def test_two_names_and_a_deal_seat_two_strangers():
    host = Client()
    assert "A name needs a letter" in host.post("/r/new", {"name": "..."}).text
    page = host.post("/r/new", {"name": "Zoë"}, follow=True)
    room = Room.objects.get()
    assert page.redirect_chain == [(room.path, 302)]
    assert "--host 0.0.0.0" in page.text
    assert 'class="qr"' in page.text
    assert "Nobody else is ready" in host.post(f"{room.path}/deal", follow=True).text
    friend = joined(room, "D'Arcy")
    waiting = friend.get(room.path).text
    assert f"{room.path}/deal" not in waiting
    assert "--host" not in waiting

    table = host.post(f"{room.path}/deal").url
    assert table == f"/m/{queries.in_play(room).get().pk}"
    assert f'data-table="{table}"' in friend.get(f"{room.path}/room", headers=HTMX).text
    assert friend.get(room.path).url == host.post(f"{room.path}/deal").url == table
    assert joined(room, "Late").get(room.path).url == table
    assert friend.get(f"{room.path}/room").status_code == 200


def test_a_get_never_joins_and_one_tap_does(ada, bo):
    room, client = rooms.open_room(ada), as_(bo)
    assert "Join as bo" in client.get(f"{room.path}/room", follow=True).text
    Client().get(room.path, {"name": "Zoë"})
    assert names_in(room) == ["ada"]
    client.post(room.path)
    assert names_in(room) == ["ada", "bo"]


def test_a_taken_name_is_kept_and_makes_no_guest(room):
    joined(room, "Zoë")
    page = Client().post(room.path, {"name": "zoe"}).text
    assert "already called Zoë" in page
    assert 'value="zoe"' in page
    assert "give you back" in page
    assert Player.objects.exclude(guest_name="").count() == 1


@pytest.mark.parametrize("why", ["locked", "full"])
def test_a_shut_door_says_why_and_names_nobody(room, monkeypatch, why):
    if why == "locked":
        actions.set_locked(room.pk, room.host, True)
    else:
        monkeypatch.setattr(actions, "MOST_MEMBERS", 2)
    for page in (Client().get(room.path), Client().post(room.path, {"name": "Zoë"})):
        assert (page.status_code, f"room is {why}" in page.text) == (403, True)
        assert not re.search(r"\bada\b", page.text)
    assert Player.objects.count() == 2


def test_without_guests_the_door_leads_through_signing_up_and_back(room, settings):
    settings.GUESTS = False
    client = Client()
    page = client.post(room.path, {"name": "Zoë"}).text
    sign_up = re.search(r'href="(/accounts/signup/[^"]+)', page)[1]
    account = {"username": "cy", "email": "cy@example.org", "password1": "a quiet saloon"}
    assert client.post(sign_up, account).url == room.path
    assert Client().post("/r/new", {"name": "Zoë"}).url == "/accounts/login/?next=/r/new"
    assert not Player.objects.exclude(guest_name="").exists()


def test_a_typed_code_leads_in_and_a_wrong_one_is_kept(room, client):
    assert client.get("/r", {"code": room.code.upper().replace("-", " ")}).url == room.path
    page = client.get("/r", {"code": "two words"})
    assert (page.status_code, 'value="two words"' in page.text) == (404, True)
    wrong = "/r/" + "-".join(reversed(room.code.split("-")))
    assert "No room has that code" in client.get(wrong).text
    assert client.get(f"{wrong}/room", headers=HTMX)["HX-Refresh"] == "true"


def test_a_removed_member_is_told_and_does_not_learn_the_new_code(room, ada, bo):
    old, host = room.path, as_(ada)
    answer = host.post(f"{old}/remove", {"member": rooms.member_id(room, bo)})
    room.refresh_from_db()
    assert answer.url == f"{room.path}/room"
    assert host.get(old).url == room.path
    assert "a TV will need" in host.get(answer.url).text
    page = as_(bo).get(f"{old}/room")
    assert "removed you" in page.text
    assert room.code not in page.text


def test_a_preview_invites_and_a_code_goes_no_further(room, bo, client):
    chat.say_to_party(room.party_id, bo, "Among ourselves", timezone.now())
    page = client.get(room.path)
    assert 'content="You are invited to Liar’s Poker"' in page.text
    assert "Among ourselves" not in page.text
    assert "noindex" in page["X-Robots-Tag"]
    assert "no-store" in page["Cache-Control"]
    assert page["Referrer-Policy"] == "same-origin"
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": (f"{room.path}/room",)})
    assert room.code not in Text().format(record)


def test_terms_are_saved_and_refused_ones_are_shown_again(room, ada, bo):
    page = as_(bo).post(f"{room.path}/terms", TERMS).text
    assert "Only the host" in page
    assert 'value="Sing"' in page
    as_(ada).post(f"{room.path}/terms", TERMS)
    room.refresh_from_db()
    assert room.terms == Terms("quick", Pace.DAYS, {"card": "Sing"}, ("hard", "hard"))
    assert "Sing" in as_(bo).get(room.path).text


def test_talk_stays_text_and_a_refused_line_is_kept(room, ada, bo):
    client = as_(bo)
    said = client.post(f"{room.path}/chat", {"text": "<b>Hi"}, headers=HTMX)
    assert "said" in said["HX-Trigger"]
    assert "&lt;b&gt;Hi" in as_(ada).get(room.path).text
    assert f'value="{"x" * 501}"' in client.post(f"{room.path}/chat", {"text": "x" * 501}).text


def test_a_page_without_a_socket_keeps_its_reader_in_the_deal(room, bo):
    Partygoer.objects.update(seen_at=timezone.now() - timedelta(hours=1))
    assert "Deal</button>" in re.sub(r"\s", "", as_(bo).get(room.path).text)
    assert [each.is_dealt_in for each in queries.members(room, timezone.now())] == [False, True]


def test_the_score_leads_after_a_match_and_the_queries_do_not_grow(room, ada, bo):
    client = as_(ada)

    def look():
        with CaptureQueriesContext(connection) as made:
            return client.get(room.path).text, len(made)

    rooms.finish_after_a_bluff(*rooms.deal(room))
    page, few = look()
    assert page.index("Tonight") < page.index("Deal again") < page.index('class="qr"')
    assert "Best bluff" in page
    rooms.play(room, ada, bo, *ladders.players(3))
    joined(room, "Zoë")
    chat.say_to_party(room.party_id, bo, "Again", timezone.now())
    assert look()[1] == few


def test_a_guest_whose_name_is_taken_here_is_asked_for_another(room, bo):
    joined(room, "Zoë")
    twin = joined(rooms.open_room(bo), "Zoe")
    assert "already called Zoë" in twin.get(room.path).text
    assert "already called Zoë" in twin.post(room.path, {"name": "ZOË"}).text
    assert Player.objects.filter(guest_name="Zoe").exists()
    twin.post(room.path, {"name": "Zoe B"})
    assert names_in(room) == ["ada", "bo", "Zoë", "Zoe B"]


def test_a_room_that_plays_over_days_offers_a_guest_reminders(room, ada):
    guest = joined(room, "Zoë")
    assert "Get reminders" not in guest.get(room.path).text
    actions.change_terms(room.pk, ada, Terms(pace=Pace.DAYS), timezone.now())
    assert "Get reminders" in guest.get(room.path).text
    assert "Get reminders" not in as_(ada).get(room.path).text


def test_an_earlier_guest_is_offered_no_play_once_guests_are_turned_off(settings):
    host = Client()
    path = host.post("/r/new", {"name": "Zoë"}).url
    offers = {path: f"{path}/deal", "/": "/new/bot", "/lobby": "/new/bot"}
    assert all(offer in host.get(url).text for url, offer in offers.items())
    settings.GUESTS = False
    for url, offer in offers.items():
        page = host.get(url).text
        assert (offer in page, "no longer takes guests" in page) == (False, True)
        assert "<small>away" not in page


def test_a_profile_offers_a_guest_no_challenge(room, ada, bo):
    url = reverse("profile", args=["bo"])
    assert 'id="challenge"' in as_(ada).get(url).text
    assert 'id="challenge"' not in joined(room, "Zoë").get(url).text
