"""What a process does for all its sockets together."""

import asyncio
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from accounts import tokens
from accounts.models import Player
from games.limits import rates
from games.live import consumers, turns
from games.live.periodic import PeriodicJob
from games.live.refusals import Refused
from games.matches import presence
from liars.ops.logs.outages import OneLineAnOutage
from tests.support import tables

pytestmark = pytest.mark.on_postgres


def test_a_job_comes_round_without_a_hint_and_outlives_a_failure(caplog):
    async def rounds():
        done = asyncio.Queue()

        async def work(members):
            done.put_nowait(sorted(members))
            raise OperationalError("The database is down")

        job = PeriodicJob(work, seconds=0.01)
        with job.including("a"):
            with job.including("b"):
                first = await done.get()
            return [first, await done.get(), await done.get()]

    assert asyncio.run(asyncio.wait_for(rounds(), 10)) == [["a", "b"], ["a"], ["a"]]
    assert len(list(filter(OneLineAnOutage().filter, caplog.records))) == 1


@pytest.mark.parametrize("tabs", [1, 4])
def test_pages_sockets_are_rechecked_in_two_queries(
    ada, bo, cy, pages, tabs, django_assert_num_queries
):
    match, sockets = tables.open_table(ada, private=True), []
    for player in (ada, bo, cy):
        for _ in range(tabs):
            sockets.append(socket := consumers.HintConsumer())
            socket.player, socket.session_key = player, pages(player).session.session_key
            socket.seat_needed_at = None if player == cy else match.pk
    Session.objects.filter(pk=sockets[-1].session_key).update(expire_date=timezone.now())
    with django_assert_num_queries(2):
        found = consumers.sockets_to_close(sockets)
    codes = [(socket.player, refusal.status) for socket, refusal in found.items()]
    assert codes == [(bo, 403)] * tabs + [(cy, 401)]


@pytest.mark.both_databases
def test_a_socket_closes_for_a_change_to_its_own_player_alone(ada, bo, cy, dee, boss, pages):
    now, sockets = timezone.now(), []
    changes = {
        ada: {"password": "another"},
        bo: {"is_active": False},
        cy: {"suspended_until": now + timedelta(minutes=10)},
        dee: {"suspended_until": now},
        boss: {},
    }
    for player, change in changes.items():
        sockets.append(socket := consumers.HintConsumer())
        socket.player, socket.session_key = player, pages(player).session.session_key
        Player.objects.filter(pk=player.pk).update(**change)
    found = consumers.sockets_to_close(sockets)
    assert {each.player: why.status for each, why in found.items()} == {ada: 401, bo: 401, cy: 403}


def program(player):
    socket, secret = turns.TurnsConsumer(), tokens.issue(player, "test", timezone.now())
    socket.scope = {"headers": [(b"authorization", f"Bearer {secret}".encode())]}
    socket.identify()
    return socket


@pytest.mark.parametrize("copies", [1, 4])
def test_programs_sockets_are_told_in_three_queries(ada, bo, copies, django_assert_num_queries):
    match = tables.start(ada, bo)
    sockets = [program(player) for player in tables.in_turn_order(match) * copies]
    turns.news_for(sockets)
    with django_assert_num_queries(3):
        news = turns.news_for(sockets)
    assert [each["your_turn"] for each in news] == [[{"id": match.pk, "version": 1}], []] * copies


def test_revoking_one_token_closes_only_its_own_socket(ada):
    sockets = [program(ada), program(ada)]
    turns.news_for(sockets)
    tokens.revoke(ada, ada.tokens.first().pk)
    assert [type(each) for each in turns.news_for(sockets)] == [Refused, dict]


def test_opening_sockets_is_limited_for_a_player_and_for_an_address(ada, monkeypatch):
    for name in ("PLAYERS_CONNECTIONS", "STRANGERS_CONNECTIONS"):
        monkeypatch.setattr(rates, name, rates.Rate(name, 1, 3600))

    def status(player, address):
        socket = consumers.LobbyConsumer()
        socket.identify, socket.name = lambda: None, "socket"
        socket.player, socket.scope = player, {"client": (address, 1)}
        try:
            return socket._enter() and 101
        except Refused as refusal:
            return refusal.status

    assert [status(None, each) for each in ("192.0.2.1", "192.0.2.1", "::1")] == [101, 429, 101]
    assert [status(ada, each) for each in ("192.0.2.1", "192.0.2.2")] == [101, 429]


def test_presence_is_prolonged_in_one_query(ada, bo, django_assert_num_queries):
    match, now = tables.start(ada, bo), timezone.now()
    for player in (ada, bo):
        presence.renew(player.username, match.pk, player, now)
    with django_assert_num_queries(1):
        assert presence.prolong({"ada", "bo"}, now + timedelta(seconds=100)) == set()
    assert presence.present_keys(match.pk, now + timedelta(seconds=200)) == {ada.pk, bo.pk}
    assert presence.prolong({"ada", "swept away"}, now) == {"swept away"}
