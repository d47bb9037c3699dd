import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support import api_play

SIGN_IN = """
from django.test import Client
from accounts.models import Player
client = Client()
client.force_login(Player.objects.named({name!r}))
print(client.session.session_key)
"""


def session(site, name):
    return site.shell(SIGN_IN.format(name=name)).strip()


def socket(site, path, session=None, origin="ours"):
    return connect(
        f"ws://127.0.0.1:{site.port}{path.replace('/matches/', '/ws/m/')}",
        origin=site.url if origin == "ours" else origin,
        additional_headers={"Cookie": f"sessionid={session}"} if session else {},
        proxy=None,
    )


def is_refused(*args, **kwargs):
    try:
        with socket(*args, **kwargs):
            return False
    except InvalidStatus as refusal:
        return refusal.response.status_code == 403


def test_a_socket_checks_its_origin_and_the_right_to_watch(site):
    ada, bo, _ = site.players("ada", "bo", "cy")
    public, private = api_play.create(ada, bo), api_play.create(ada, bo, private=True, seats=3)
    bos, cys = session(site, "bo"), session(site, "cy")
    assert not is_refused(site, public)
    for origin in (None, "null", "http://other.example", f"http://127.0.0.1:{site.port + 1}"):
        assert is_refused(site, public, bos, origin=origin)
    assert is_refused(site, "/ws/nowhere")
    assert is_refused(site, private)
    assert is_refused(site, private, cys)
    assert not is_refused(site, f"{private}?key={ada.get(private).json()['key']}")
    with socket(site, private, bos) as leaver:
        assert json.loads(leaver.recv(timeout=10))["kind"] == "presence"
        bo.post(f"{private}/resign")
        assert json.loads(leaver.recv(timeout=10))["kind"] == "seats"
        with pytest.raises(ConnectionClosed):
            leaver.recv(timeout=10)


def test_sockets_carry_only_the_id_and_the_kind_whatever_was_dealt(site):
    ada, bo = site.players("ada", "bo")
    adas, heard = session(site, "ada"), []
    for _ in ("one deal", "another"):
        path = api_play.create(ada, bo)
        with socket(site, path, adas) as table, socket(site, "/ws/home", adas) as home:
            frames = [table.recv(timeout=10)]
            for _ in ("bid", "call"):
                match_id = api_play.move(path, ada, bo)["id"]
                frames += [table.recv(timeout=10), home.recv(timeout=10)]
        heard.append([frame.replace(match_id, "ID") for frame in frames])
    expected = ['{"match": "ID", "kind": "presence"}'] + ['{"match": "ID", "kind": "play"}'] * 4
    assert heard == [expected, expected]


def test_the_lobby_hears_only_of_public_tables(site):
    (ada,) = site.players("ada")
    with socket(site, "/ws/lobby") as lobby:
        api_play.create(ada, private=True)
        public = api_play.create(ada)
        assert public.endswith(json.loads(lobby.recv(timeout=10))["match"])
