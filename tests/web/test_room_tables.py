"""A table that belongs to a room, and the room on a TV."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import Relation
from games import player_actions
from games.live.consumers import sockets_to_close
from games.live.present import PartyConsumer
from games.live.refusals import Refused
from games.live.table import TableConsumer
from games.matches import chat, parties, turns
from games.matches.errors import Forbidden
from games.matches.models import ChatMessage, Match
from games.matches.progress import progress_of
from games.rooms import actions, queries
from games.web.table import regions
from tests.support import ladders, rooms, tables
from tests.support.html import HTMX, field, text

pytestmark = pytest.mark.on_postgres


@pytest.fixture
def room(ada, bo):
    return rooms.open_room(ada, bo)


@pytest.fixture
def match(room, cy):
    """Cy comes late."""
    (match,) = rooms.deal(room)
    actions.join(room.pk, cy, timezone.now())
    return match


def refresh(client, page, url):
    """Asks for changes as that page would."""
    synced = dict(re.findall(r'class="sync"[^>]*name="(\w+)" value="([^"]*)"', page.text))
    return client.get(url, synced, headers=HTMX)


def unread(client, match):
    return [line.text for line in client.get(f"/m/{match.pk}").context["unread"]]


def test_a_latecomer_watches_and_talks_and_an_outsider_does_neither(
    match, ada, cy, dee, pages, api
):
    url, late, outsider = f"/m/{match.pk}", pages(cy), pages(dee)
    tables.play(match, "1x3", "call")
    page = late.get(url)
    assert "You’ll be dealt in next time." in text(page)
    assert "Your hand" not in page.text
    late.post(f"{url}/chat", {"text": "Room for me?"})
    outsider.post(f"{url}/chat", {"text": "And me?"})
    assert re.search(r"<b>cy</b>\s*Room for me\?", pages(ada).get(url).text)
    assert ChatMessage.objects.count() == 1
    assert text(outsider.get(url)) == text(outsider.get(f"/m/{match.pk[::-1]}"))
    for player, status in ((cy, 200), (dee, 404)):
        assert pages(player).get(f"{url}/rounds/1").status_code == status
        assert api(player).get(f"/matches/{match.pk}").status_code == status


def test_the_talk_is_one_conversation_with_one_unread_count(room, match, ada, bo, cy, pages):
    now, client = timezone.now(), pages(cy)
    chat.say(match.pk, ada, "First", now)
    client.post(f"/m/{match.pk}/chat/read", {"after": ChatMessage.objects.get().pk})
    ladders.end(match, ada, bo)
    mark = progress_of([match.pk])[match.pk].mark
    chat.say_to_party(room.party_id, bo, "Second", now + timedelta(seconds=1))
    assert progress_of([match.pk])[match.pk].mark != mark
    (later,) = rooms.deal(room)
    chat.say(later.pk, cy, "Third", now + timedelta(seconds=2))
    said = [line.text for line in chat.party_lines(room.party_id, cy)]
    assert said == [line.text for line in chat.lines(match.pk, cy)] == ["First", "Second", "Third"]
    assert unread(client, later) == ["Second"]
    Relation.objects.create(player=cy, other=bo, kind=Relation.Kind.MUTE)
    assert unread(client, later) == []


def test_the_limit_on_talk_is_for_the_whole_room(room, match, ada, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(chat, "MESSAGES_A_MINUTE", 1)
    chat.say_to_party(room.party_id, ada, "One", timezone.now())
    with pytest.raises(chat.TooMany):
        chat.say(match.pk, ada, "Two", timezone.now())


def test_a_removed_player_keeps_only_the_record_of_their_own_match(room, ada, bo, cy, pages):
    now, client = timezone.now(), pages(cy)
    actions.join(room.pk, cy, now)
    (match,) = rooms.deal(room)
    tables.play(match, "1x3", "1x4", "1x5")
    socket = PartyConsumer()
    socket.player, socket.session_key = cy, client.session.session_key
    socket.scope = {"url_route": {"kwargs": {"party_id": room.party_id}}}
    socket.admit()
    assert sockets_to_close([socket]) == {}

    actions.remove(room.pk, ada, rooms.member_id(room, cy), now)
    turns.resign(match.pk, cy, now)
    chat.say(match.pk, ada, "At last", now)
    assert sockets_to_close([socket])[socket].status == 403
    with pytest.raises(Refused):
        socket.admit()
    with pytest.raises(Forbidden):
        chat.say(match.pk, cy, "Wait", now)
    shut = client.get(f"/m/{match.pk}")
    assert (shut.status_code, "You’re no longer in this room" in shut.text) == (404, True)

    ladders.end(match, ada, bo)
    room.refresh_from_db()
    page = client.get(f"/m/{match.pk}")
    reported = client.get(f"/m/{match.pk}/chat/{ChatMessage.objects.get().pk}")
    assert "ada wins" in text(page)
    for secret in ("At last", room.code, "Rematch", "chat-form"):
        assert secret not in page.text + reported.text
    assert "has no rematch" in client.post(f"/m/{match.pk}/rematch", follow=True).text
    assert Match.objects.count() == 1


def test_a_block_leaves_a_player_their_tables_socket_until_they_are_out(room, bo, cy, pages):
    now = timezone.now()
    actions.join(room.pk, cy, now)
    (match,) = rooms.deal(room)
    tables.play(match, "1x3", "1x4", "1x5")
    socket, route = TableConsumer(), {"kwargs": {"match_id": match.pk}}
    socket.player, socket.session_key = cy, pages(cy).session.session_key
    socket.scope = {"url_route": route, "query_string": b"", "cookies": {}}
    player_actions.block(cy, bo, now)
    socket.admit()
    assert (queries.member_of(room, cy), sockets_to_close([socket])) == (None, {})
    turns.resign(match.pk, cy, now)
    assert sockets_to_close([socket])[socket].status == 403
    with pytest.raises(Refused):
        socket.admit()


def test_an_open_page_counts_as_here_and_a_closed_one_as_just_seen(room, bo):
    socket = PartyConsumer()
    socket.name, socket.player, socket.party_id = "socket", bo, room.party_id
    socket.arrive()
    assert parties.here(room.party_id, timezone.now()) == {bo.pk}
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        socket._depart()
        assert [each.is_away for each in queries.members(room, timezone.now())] == [True, False]


def test_the_result_has_the_score_and_whoever_may_deal_gets_the_button(match, ada, bo, pages):
    ladders.end(match, bo, ada)
    hosts, others = (text(pages(player).get(f"/m/{match.pk}")) for player in (ada, bo))
    assert "Tonight bo 1 ada 0 Deal again" in hosts
    assert "Tonight bo 1 ada 0 Waiting for ada to deal again" in others
    assert "Rematch" not in hosts


def test_an_honour_shows_on_the_result_and_on_the_tv(room, match, pages):
    bluffer, _ = rooms.finish_after_a_bluff(match)
    client, name = pages(bluffer), bluffer.username
    assert f"Best bluff: {name}" in text(client.get(f"/m/{match.pk}"))
    assert f"Best bluff {name} Got away with" in text(client.get(f"{room.path}/tv"))


@pytest.mark.parametrize("pace", ["now", "days"])
def test_over_days_a_guest_is_offered_reminders(pace, ada, pages):
    guest = create_guest("Zoë", timezone.now())
    (match,) = rooms.deal(rooms.open_room(ada, guest, pace=pace))
    if match.turn_player == guest:
        tables.play(match, "1x3")
    assert ("Get reminders" in pages(guest).get(f"/m/{match.pk}").text) == (pace == "days")


def test_a_tv_shows_the_qr_even_if_phones_cannot_reach_it_but_not_once_locked(room, ada, client):
    page = client.get(f"{room.path}/tv").text
    assert ('class="qr"' in page, "Phones can’t reach" in page) == (True, True)
    actions.set_locked(room.pk, ada, True)
    assert 'class="qr"' not in client.get(f"{room.path}/tv").text


def test_the_last_person_to_go_out_can_deal_again_while_bots_play_on(ada, pages):
    room, client = rooms.open_room(ada, bots=("easy", "easy")), pages(ada)
    (match,) = rooms.deal(room)
    match.seats.update(has_moved=True)
    turns.resign(match.pk, ada, timezone.now())
    view = tables.view(match, ada)
    assert (view.table.status, regions.can_follow_a_move(view)) == ("playing", False)
    assert "Deal again" in client.get(f"/m/{match.pk}/updates", headers=HTMX).text


def test_an_open_table_follows_a_new_deal_and_an_old_one_stays(room, match, ada, bo, cy, pages):
    url, client = f"/m/{match.pk}", pages(cy)
    asleep = client.get(url)
    ladders.end(match, ada, bo)
    assert "HX-Redirect" not in refresh(client, asleep, f"{url}/updates")
    mark = progress_of([match.pk])[match.pk].mark
    rooms.deal(room)
    assert progress_of([match.pk])[match.pk].mark != mark
    assert refresh(client, asleep, f"{url}/updates")["HX-Redirect"] == room.path
    on_purpose = client.get(url)
    assert "Go to the match in play" in text(on_purpose)
    assert "HX-Redirect" not in refresh(client, on_purpose, f"{url}/updates")


def test_a_tv_goes_from_the_people_to_the_match_and_back(room, ada, bo, client, settings):
    settings.SITE_URL, url = "https://liars.example", f"{room.path}/tv"

    def onward(response):
        return re.search(r'data-url="(.*)"\s+data-seconds="(.*)"', response.text).groups()

    waiting = client.get(url)
    assert ('class="qr"' in waiting.text, onward(waiting)) == (True, ("", ""))
    assert "2 players ada bo" in text(waiting)
    (match,) = rooms.deal(room)
    chat.say(match.pk, ada, "Between ourselves", timezone.now())
    assert onward(refresh(client, waiting, url)) == (f"{url}?table={match.pk}", "0")
    playing = client.get(url)
    assert "Between ourselves" not in playing.text
    tables.play(match, "1x3", "call")
    assert 'data-occasion="live"' in refresh(client, playing, url).text
    ladders.end(match, bo, ada)
    ended = refresh(client, playing, url)
    assert onward(ended) == (url, "12")
    assert "bo wins" in text(ended)
    assert "Tonight bo 1 ada 0" in text(ended)


def test_a_tv_takes_split_tables_in_turn_and_no_other_match(ada, bo, cy, dee, client):
    room = rooms.open_room(ada, bo, cy, dee, preset="duel")
    first, second = sorted(match.pk for match in rooms.deal(room))
    url = f"{room.path}/tv"
    for shown, following in ((first, second), (second, first)):
        assert f'data-url="{url}?table={following}"' in client.get(url, {"table": shown}).text
    elsewhere = tables.start(ada, bo, private=True)
    assert field(client.get(url, {"table": elsewhere.pk}), "table") == first


def test_a_lock_keeps_new_screens_out_and_a_new_code_stops_all_but_a_members(room, ada, pages):
    url, screen, hosts = f"{room.path}/tv", Client(), pages(ada)
    screen.get(url)
    actions.set_locked(room.pk, ada, True)
    assert [each.get(url).status_code for each in (screen, hosts, Client())] == [200, 200, 403]
    code = actions.change_code(room.pk, ada).code
    assert screen.get(url, headers=HTMX)["HX-Refresh"] == "true"
    stopped = screen.get(url)
    assert (stopped.status_code, code in stopped.text) == (404, False)
    assert "The room’s code has changed" in stopped.text
    assert screen.get("/r", {"code": code, "tv": field(stopped, "tv")}).url == f"/r/{code}/tv"
    assert hosts.get(url).url == f"/r/{code}/tv"


def test_watching_a_locked_room_does_not_renew_the_pass(room, ada, client):
    url = f"{room.path}/tv"
    client.get(url)
    actions.set_locked(room.pk, ada, True)
    for hours, status in ((11, 200), (13, 403)):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            assert client.get(url).status_code == status


def test_more_people_and_more_talk_cost_no_more_queries(room, match, ada, bo, pages):
    client = pages(ada)
    ladders.end(match, ada, bo)

    def costs():
        for url in (f"/m/{match.pk}", f"{room.path}/tv", f"{room.path}/tv?table={match.pk}"):
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            yield len(made)

    with_few = list(costs())
    for name in ("Zoë", "Yan", "Xi"):
        actions.join(room.pk, guest := create_guest(name, timezone.now()), timezone.now())
        chat.say_to_party(room.party_id, guest, "Hello", timezone.now())
    assert list(costs()) == with_few
