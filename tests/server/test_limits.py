"""Two web processes on one database and one Redis."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import timedelta
from functools import cache
from itertools import cycle, islice

import httpx
import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.limits import open_sockets, rates
from games.live.base import MESSAGES_A_MINUTE
from games.matches.errors import TooMany
from liars.lib import redis_link
from tests.support import api_play
from tests.support.servers import Redis
from tests.support.site import Site, new_site, wait_for

pytestmark = pytest.mark.postgres

ENDINGS = {"renewed": 4401, "suspended": 4403, "deactivated": 4401, "deleted": 4401}
NAMES = ["ada", "tabs", "leaver", "leaver", *ENDINGS]
SIGN_IN = """
from django.test import Client
from django.utils import timezone
from accounts import actions, tokens
from accounts.models import Player
for name in {names}:
    player = Player.objects.named(name) or actions.create_scripted_player(name)
    client = Client()
    client.force_login(player)
    print(client.session.session_key, tokens.issue(player, "test", timezone.now()))
"""
END_SIGN_INS = """
from django.utils import timezone
from accounts.actions import change_roles
from accounts.models import Player
from games import player_actions
named, now = Player.objects.named, timezone.now()
renewed = named("renewed")
renewed.set_password("a new password")
renewed.save()
player_actions.suspend(named("suspended"), 1, named("ada"), "Rude", now)
change_roles(named("deactivated"), {"is_active": False}, named("ada"), "Ruder")
player_actions.delete_account(named("deleted"), now)
"""


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    server = Redis(tmp_path_factory.mktemp("redis"))
    try:
        server.start()
    except FileNotFoundError:
        pytest.skip("redis-server is not on the PATH")
    yield server
    server.kill()


@pytest.fixture(scope="module")
def webs(redis, migrated_site, tmp_path_factory):
    with new_site(tmp_path_factory.mktemp("webs"), like=migrated_site, REDIS_URL=redis.url) as one:
        other = Site(one.folder, one.env, one.command)
        other.processes = one.processes
        with ThreadPoolExecutor() as pool:
            yield list(pool.map(lambda site: site.start("--no-worker"), (one, other)))
        assert "Traceback" not in one.log, one.log


@pytest.fixture(scope="module")
def secrets(webs):
    """Each name's sessions, with a token beside each."""
    found = {name: [] for name in NAMES}
    lines = webs[0].shell(SIGN_IN.format(names=NAMES)).splitlines()
    for name, line in zip(NAMES, lines, strict=True):
        found[name].append(line.split())
    return found


@pytest.fixture
def socket(secrets):
    def open_socket(site, name=None, path="/ws/lobby", device=0):
        session, token = secrets[name][device] if name else ("", "")
        headers = {"Cookie": f"sessionid={session}", "Authorization": f"Bearer {token}"}
        url = f"ws://127.0.0.1:{site.port}{path}"
        return stack.enter_context(
            connect(url, origin=site.url, additional_headers=headers, proxy=None)
        )

    with ExitStack() as stack:
        yield open_socket


@pytest.fixture(scope="module")
def http():
    with httpx.Client(trust_env=False, timeout=30, headers={"Connection": "close"}) as client:
        yield client


def as_a_page(session=""):
    token = "t" * 32
    return {"Cookie": f"sessionid={session}; csrftoken={token}", "X-CSRFToken": token}


@pytest.fixture
def ada(webs, secrets):
    headers = {"Authorization": f"Bearer {secrets['ada'][0][1]}", "Connection": "close"}
    url = f"{webs[0].url}/api/v1"
    with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=30) as client:
        yield client


def refusal(open_socket, *args):
    try:
        open_socket(*args)
    except InvalidStatus as refused:
        return refused.response
    return None


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012 (hints may come first)
        while True:
            socket.recv(timeout=15)
    return closed.value.rcvd.code


def hears_of_a_table(socket, host):
    path = api_play.create(host)
    host.post(f"{path}/resign")
    with suppress(TimeoutError):
        return json.loads(socket.recv(timeout=1))["kind"] == "seats"
    return False


def test_parallel_requests_to_both_share_one_allowance(webs, secrets, http):
    def statuses(count, method, path, session=""):
        def ask(site):
            return http.request(method, site.url + path, headers=as_a_page(session)).status_code

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(ask, islice(cycle(webs), count)))

    most = rates.OWN_DATA.most
    downloads = statuses(most + 4, "GET", "/accounts/data/download/", secrets["ada"][0][0])
    assert sorted(downloads) == [200] * most + [429] * 4


def test_a_players_sockets_are_counted_across_processes(webs, socket):
    tabs = [socket(site, "tabs") for site in islice(cycle(webs), open_sockets.MOST_FOR_A_PLAYER)]
    for path in ("/ws/home", "/ws/turns"):
        refused = refusal(socket, webs[0], "tabs", path)
        assert (refused.status_code, json.loads(refused.body)["code"]) == (429, "too_many")
        assert refused.headers["Retry-After"] == "30"
    assert refusal(socket, webs[0], "ada") is None
    tabs[1].close()
    wait_for(lambda: refusal(socket, webs[0], "tabs") is None, "the place to be free")


def test_a_client_may_send_only_so_much(webs, socket, ada):
    chatty, large = socket(webs[1]), socket(webs[1])
    for _ in range(MESSAGES_A_MINUTE):
        chatty.send("Hello")
    wait_for(lambda: hears_of_a_table(chatty, ada), "a hint")
    chatty.send("Hello")
    large.send("x" * 1025)
    assert (close_code(chatty), close_code(large)) == (4429, 1009)


def test_the_end_of_a_sign_in_closes_its_sockets_in_other_processes(
    webs, socket, secrets, http, ada
):
    left, stays = (socket(webs[1], "leaver", device=device) for device in (0, 1))
    ending = {name: socket(webs[1], name) for name in ENDINGS}
    webs[0].shell(END_SIGN_INS)
    assert {name: close_code(each) for name, each in ending.items()} == ENDINGS
    assert refusal(socket, webs[0], "suspended").status_code == 403

    http.post(f"{webs[0].url}/accounts/logout/", headers=as_a_page(secrets["leaver"][0][0]))
    assert close_code(left) == 4401
    wait_for(lambda: hears_of_a_table(stays, ada), "a hint on the other device")


def test_slots_lapse_unless_they_are_renewed(redis, webs, settings, monkeypatch):
    settings.REDIS_URL = redis.url
    monkeypatch.setattr(redis_link, "client", cache(redis_link.client.__wrapped__))
    monkeypatch.setattr(redis_link, "_failed_at", None)
    monkeypatch.setattr(redis_link, "PATIENCE_SECONDS", 10)
    start = timezone.now()
    later = start + timedelta(seconds=open_sockets.LIFETIME_SECONDS)
    alive, _ = (open_sockets.take("ada", tab, 2, start) for tab in ("alive", "killed"))
    open_sockets._here.clear()  # From here on, this stands for another process.
    with pytest.raises(TooMany):
        open_sockets.take("ada", "early", 2, start)
    open_sockets.renew([alive], start + timedelta(seconds=open_sockets.RENEW_SECONDS))
    assert open_sockets.take("ada", "in its place", 2, later)
    with pytest.raises(TooMany):
        open_sockets.take("ada", "one more", 2, later)


def test_sockets_open_without_redis_and_hear_again_when_it_is_back(webs, redis, socket, ada):
    sockets = [socket(webs[1], "ada")]
    redis.process.send_signal(signal.SIGSTOP)
    sockets.append(socket(webs[1], "ada"))
    redis.kill()
    sockets.append(socket(webs[1]))
    socket(webs[1], "ada", api_play.create(ada).replace("/matches/", "/ws/m/")).close()
    redis.start()
    for each in sockets:
        wait_for(lambda each=each: hears_of_a_table(each, ada), "a hint")
