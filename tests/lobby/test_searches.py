"""The lobby's list of those who search on a ladder."""

import asyncio
import json

import pytest
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import guests, relations
from games.clubs import membership
from games.engine.clocks import DAY
from games.ladders import seeks
from games.live import routing
from games.matches.models import Match
from tests.support import ladders, tables
from tests.support.html import text

pytestmark = pytest.mark.on_postgres

NOBODY = "Nobody is waiting"


def search(player, ladder=None, wanted=1, seats=2):
    ladder = ladder or ladders.site_ladder()
    seeks.keep_going(ladder.pk, player, wanted, seats, DAY, timezone.now())
    ladders.tend(ladder)
    return f"/ladders/{ladder.slug}/play"


def test_one_tap_plays_somebody_who_is_searching(ada, bo, cy, pages, client):
    assert NOBODY in text(client.get("/lobby"))
    play = search(ada)
    assert NOBODY not in text(client.get("/lobby"))
    assert "Your searches Liar’s Poker 2 players · 1 day a turn Searching" in text(
        pages(ada).get("/")
    )
    assert play not in pages(ada).get("/lobby").text
    assert play in pages(bo).get("/lobby").text

    table = pages(bo).post(play, {"player": "ada"})
    match = Match.objects.get()
    assert table.url == f"/m/{match.pk}"
    assert (match.status, match.rated, match.drawn) == ("playing", True, False)
    assert NOBODY in text(client.get("/lobby"))
    assert "ada is no longer waiting" in text(pages(cy).post(play, {"player": "ada"}, follow=True))


def test_a_second_tap_starts_no_second_match(ada, bo, pages):
    play = search(ada, wanted=3)
    first, second = (pages(bo).post(play, {"player": "ada"}).url for _ in range(2))
    assert first == second == f"/m/{Match.objects.get().pk}"
    assert play not in pages(bo).get("/lobby").text


@pytest.mark.parametrize("obstacle", ["blocks", "is blocked", "is not invited"])
def test_a_search_is_neither_shown_nor_played_across(obstacle, ada, bo, boss, pages):
    club = ladders.club(boss, by_invitation=obstacle == "is not invited")
    membership.invite(club.club_id, [ada], boss, timezone.now())
    play = search(ada, club)
    if "block" in obstacle:
        blocker, blocked = (bo, ada) if obstacle == "blocks" else (ada, bo)
        relations.add(blocker, relations.Kind.BLOCK, blocked)
    assert NOBODY not in text(pages(ada).get("/lobby"))
    assert NOBODY in text(pages(bo).get("/lobby"))
    pages(bo).post(play, {"player": "ada"})
    assert not Match.objects.exists()


def test_a_ladder_that_draws_its_tables_is_joined_and_not_picked_from(ada, bo, boss, pages):
    club = ladders.club(boss, drawn_only=True)
    play = search(ada, club)
    lobby = pages(bo).get("/lobby").text
    assert play not in lobby
    assert f"/ladders/{club.slug}/keep-going" in lobby
    assert "picks your opponents" in text(pages(bo).post(play, {"player": "ada"}, follow=True))


def test_a_guest_sees_who_waits_and_is_led_to_an_account(ada, bo, cy, pages):
    play = search(ada)
    rated = tables.open_table(bo, ladder=ladders.site_ladder())
    unrated = tables.open_table(cy)
    page = pages(guests.create_guest("Zoë", timezone.now())).get("/lobby")
    assert "2 players · 1 day a turn Make an account" in text(page)
    assert "1 rated match waits for players" in text(page)
    assert [each in page.text for each in (play, rated.pk, unrated.pk)] == [False, False, True]


def test_a_search_reaches_an_open_lobby(ada, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as after_the_commit:
        search(ada)

    async def listen():
        headers = [(b"host", b"testserver"), (b"origin", settings.SITE_URL.encode())]
        scope = {"type": "websocket", "path": "/ws/lobby", "headers": headers}
        socket = ApplicationCommunicator(routing.sockets, scope)
        await socket.send_input({"type": "websocket.connect"})
        assert (await socket.receive_output(20))["type"] == "websocket.accept"
        for callback in after_the_commit:
            await asyncio.to_thread(callback)
        heard = await socket.receive_output(20)
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(20)
        return json.loads(heard["text"])

    assert asyncio.run(listen())["kind"] == "searches"


def test_more_searches_cost_no_more_queries(ada, bo, cy, pages):
    client, costs = pages(ada), []
    for player, game in ((bo, "poker"), (cy, "duel")):
        play = search(player, ladders.site_ladder(game))
        client.get("/lobby")
        with CaptureQueriesContext(connection) as queries:
            assert play in client.get("/lobby").text
        costs.append(len(queries))
    assert costs[0] == costs[1]
