import asyncio
import contextlib
import json
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.limits import keys, rates
from games.matches.errors import TooMany
from liars import body_limit
from tests.support import ladders, tables

pytestmark = pytest.mark.on_postgres


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as stopped:
        yield stopped


def use_up(rate, who, but=0):
    with contextlib.suppress(TooMany):
        while True:
            rate.spend(who, timezone.now())
    for _ in range(but):
        rate.give_back(who, timezone.now())


def test_api_calls_are_limited_for_each_player_whatever_the_token(ada, bo, api, clock):
    path = "/ladders/nowhere"
    use_up(rates.API_CALLS, keys.of_player(ada), but=1)
    assert api(ada).get(path).status_code == 404
    refused = api(ada).post("/matches", {"game": "poker"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    detail = "That is too many API calls. Try again in 1 second."
    assert refused.json() == {"code": "too_many", "detail": detail}
    assert not ada.seats.exists()
    assert api(bo).get(path).status_code == 404
    clock.shift(timedelta(seconds=1))
    assert api(ada).post("/matches", {"game": "poker"}).status_code == 201


def test_past_the_limit_a_player_can_still_find_their_turn_and_play_it(ada, bo, api):
    match = tables.start(ada, bo)
    mover, waiter = tables.in_turn_order(match)
    for player in (ada, bo):
        use_up(rates.API_CALLS, keys.of_player(player))
    path, movers, waiters = f"/matches/{match.pk}", api(mover), api(waiter)
    assert waiters.get(path).status_code == 429
    assert movers.get("/me").json()["your_turn"] == [match.pk]
    legal = movers.get(f"{path}/legal-moves").json()
    move = {"version": legal["version"], "move": legal["moves"][0]}
    assert movers.post(f"{path}/moves", move).status_code == 200
    assert movers.get(path).status_code == 429

    assert [waiters.get(path).status_code for _ in range(21)] == [200] * 20 + [429]
    assert [waiters.get("/me").status_code for _ in range(11)] == [200] * 10 + [429]


def test_bad_tokens_are_limited_by_address_and_good_ones_from_there_pass(ada, api):
    use_up(rates.BAD_TOKENS, "127.0.0.1", but=1)
    guesser = Client(headers={"Authorization": "Bearer guess"})
    assert [guesser.get("/api/v1/me").status_code for _ in range(2)] == [401, 429]
    assert Client().get("/api/v1/me").json()["code"] == "too_many"
    assert guesser.get("/api/v1/me", REMOTE_ADDR="192.0.2.1").status_code == 401
    assert api(ada).get("/me").status_code == 200


def test_each_costly_page_has_a_limit(ada, bo, boss, api, pages):
    match, ladder = tables.start(ada, bo), ladders.club(boss)
    tables.finish(match)
    terms = {"name": "Open", "game": "poker", "format": "swiss", "seconds_per_move": 60}
    event = "/tournaments/" + api(boss).post("/tournaments", terms).json()["id"]
    client, htmx = pages(boss), {"HX-Request": "true"}
    for rate, ask in [
        (rates.ODDS, lambda: client.get("/odds")),
        (rates.ODDS, lambda: client.get("/odds/duel", headers=htmx)),
        (rates.REVIEWS, lambda: client.get(f"/m/{match.pk}/review")),
        (rates.REVIEWS, lambda: client.get(f"/m/{match.pk}/review.json")),
        (rates.REVIEWED_ROUNDS, lambda: client.get(f"/m/{match.pk}/review/1/1", headers=htmx)),
        (rates.EXPORTS, lambda: client.get(f"/ladders/{ladder.slug}/standings.csv")),
        (rates.EXPORTS, lambda: client.get(f"{event}/results.json")),
        (rates.OWN_DATA, lambda: client.get("/accounts/data/download/")),
        (rates.ROSTERS, lambda: client.post(f"{event}/desk/roster", {"pasted": "ada"})),
        (rates.ROSTERS, lambda: api(boss).post(f"{event}/roster", "ada")),
    ]:
        use_up(rate, keys.of_player(boss), but=1)
        allowed, refused = ask(), ask()
        assert (allowed.status_code, refused.status_code) == (200, 429), allowed.request
        assert f"{rate.refusal} Try again in " in refused.text
        assert int(refused["Retry-After"]) >= 1


def test_strangers_are_limited_by_address_and_htmx_gets_only_the_sentence(ada, pages):
    use_up(rates.ODDS.for_a_network(), keys.of_address("2001:db8::1"))
    neighbour = {"REMOTE_ADDR": "2001:db8::2"}
    page = Client().get("/odds/duel", **neighbour)
    assert (page.status_code, "<h1>Too many" in page.text) == (429, True)
    part = Client().get("/odds/duel", headers={"HX-Request": "true"}, **neighbour)
    assert part.text == "That is too many requests for odds. Try again in 1 second."
    assert Client().get("/odds/duel", REMOTE_ADDR="2001:db8:0:1::1").status_code == 200
    assert pages(ada).get("/odds/duel", **neighbour).status_code == 200


def test_a_body_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(body_limit, "SECONDS_TO_SEND", 0)
    sent = []

    async def trickle():
        await asyncio.sleep(0.002)
        return {"type": "http.request", "body": b"x", "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(body_limit.BodyLimit(None)({"path": "/", "headers": []}, trickle, send))
    assert (sent[0]["status"], json.loads(sent[1]["body"])["code"]) == (408, "too_slow")
