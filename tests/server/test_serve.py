"""One `liars serve`, which these tests share."""

import json
import re
import signal
import subprocess
import sys
import threading
import time
from datetime import datetime

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.engine.bots import LEVELS
from tests.server.commands import with_quick_commands
from tests.support import api_play
from tests.support.site import ROOT, new_site, wait_for


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_site):
    with new_site(tmp_path_factory.mktemp("shared"), like=migrated_site) as site:
        yield with_quick_commands(site).start()
        assert not re.search("Traceback|ERROR", site.log), site.log


def test_the_start_says_where_it_is_and_how_to_become_admin(site):
    assert f"Liars is at {site.url}" in site.log
    assert "admin YOUR_NAME" in site.log
    missing = httpx.get(f"{site.url}/nowhere", trust_env=False)
    assert (missing.status_code, "URLconf" in missing.text) == (404, False)


def test_the_worker_plays_the_bots_of_both_games(site):
    (ada,) = site.players("ada")
    for body in (
        {"game": "poker", "seats": 4, "bots": list(LEVELS), "rules": {"out_at": 4}},
        {"game": "duel", "bots": ["hard"]},
    ):
        end = api_play.play_out(api_play.create(ada, **body), ada)
        assert end["status"] == "finished"
        assert all(seat["place"] for seat in end["seats"])
    assert re.search("replayed: [1-9]", site.run("verify").stdout)
    shift = "from games.matches.models import Seat; from django.db.models import F\n"
    shift += "Seat.objects.update(place=F('place') + {})"
    site.shell(shift.format(1))
    status = site.run("verify", check=False).returncode
    site.shell(shift.format(-1))
    assert status == 1


def test_killing_the_server_loses_no_acknowledged_move(site):
    """tests/faults shows the same on PostgreSQL."""
    ada, bo = site.players("ada", "bo")
    against_bot = api_play.create(ada, bots=["easy"])
    paths = [api_play.create(ada, bo, rules={"start_cards": 1, "out_at": 8}) for _ in range(4)]
    acknowledged = {}

    def play(path):
        try:
            while True:
                acknowledged[path] = api_play.move(path, ada, bo)["version"]
        except httpx.TransportError:
            return

    threads = [threading.Thread(target=play, args=[path]) for path in paths]
    for thread in threads:
        thread.start()
    wait_for(lambda: sum(acknowledged.values()) > 20, "some moves")
    acknowledged[against_bot] = api_play.move(against_bot, ada)["version"]
    site.kill()
    for thread in threads:
        thread.join()
    site.start()
    for path, version in acknowledged.items():
        assert ada.get(path).json()["version"] >= version
    assert api_play.play_out(against_bot, ada)["status"] == "finished"
    site.run("verify")


def test_bodies_are_limited_whether_or_not_they_are_chunked(site):
    (ada,) = site.players("ada")
    assert ada.post("/matches", content=iter([b'{"game": ', b'"duel"}'])).status_code == 201
    for content in (b" " * 70_000, iter([b" " * 35_000] * 2)):
        refused = ada.post("/matches", content=content)
        assert (refused.status_code, refused.json()["code"]) == (413, "too_large")
    rosters = (b" " * size for size in (2**20, 2**20 + 1))
    statuses = [ada.post("/tournaments/none/roster", content=each).status_code for each in rosters]
    assert statuses == [404, 413]


def test_a_browser_is_refused_on_a_page_and_may_send_a_roster(site):
    def post(path):
        return httpx.post(
            site.url + path, content=b" " * 70_000, headers={"Accept": "text/html"}, trust_env=False
        )

    refused = post("/new")
    assert (refused.status_code, refused.headers["Content-Type"][:9]) == (413, "text/html")
    assert "A request may carry at most 64 KB." in refused.text
    assert post("/api/v1/matches").json()["code"] == "too_large"
    # Read whole, and then refused for want of a CSRF token.
    desks = ("/clubs/club/desk/roster", "/tournaments/cup/desk/roster")
    assert [post(path).status_code for path in desks] == [403, 403]


OUTAGES = (
    "from games.matches.models import ClockCredit as C\n"
    "print(*[(c.ends_at - c.starts_at).total_seconds() for c in C.objects.all()])"
)


def test_the_time_that_the_site_was_asleep_is_given_back(site):
    ada, bo = site.players("ada", "bo")
    path = api_play.create(ada, bo, seconds_per_move=10)

    def deadline():
        return datetime.fromisoformat(ada.get(path).json()["deadline"])

    before = deadline()
    site.server.send_signal(signal.SIGSTOP)
    time.sleep(6)
    site.server.send_signal(signal.SIGCONT)
    wait_for(lambda: (deadline() - before).total_seconds() > 5, "the time to be given back")
    gained = (deadline() - before).total_seconds()
    assert api_play.move(path, ada, bo)["version"] == 2
    gaps = sum(map(float, site.shell(OUTAGES).split()))
    assert gained <= gaps + 0.001  # Less only by what came before the turn began.
    ada.post(f"{path}/resign")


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
        additional_headers={"Cookie": f"sessionid={session}; csrftoken={'x' * 32}"}
        if session
        else {},
        proxy=None,
    )


def next_of_kind(socket, kind):
    until = time.monotonic() + 20
    while (message := json.loads(socket.recv(until - time.monotonic())))["kind"] != kind:
        pass
    return message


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
        next_of_kind(leaver, "presence")
        bo.post(f"{private}/resign")
        next_of_kind(leaver, "seats")
        with pytest.raises(ConnectionClosed):
            next_of_kind(leaver, "anything more")


def test_only_a_players_own_table_socket_is_sent_a_move(site):
    ada, bo = site.players("ada", "bo")
    path = api_play.create(ada, bo)
    waiting = session(site, "bo" if ada.get(f"{path}/legal-moves").json()["moves"] else "ada")
    with (
        socket(site, path, waiting) as table,
        socket(site, "/ws/home", waiting) as home,
        socket(site, path) as watching,
    ):
        before = next_of_kind(table, "repeat")["mark"]
        match_id = api_play.move(path, ada, bo)["id"]
        update = next_of_kind(table, "play")
        assert update["follows"] == before
        assert 'data-version="2"' in update["html"]
        hint = {"match": match_id, "kind": "play"}
        assert next_of_kind(home, "play") == hint
        assert next_of_kind(watching, "play") == hint | {"mark": update["mark"]}


TALK_WITH_NO_HINT = """
from django.utils import timezone
from games.matches.models import Match
match = Match.objects.get(pk={key!r})
match.messages.create(author=match.host, text="Anybody there?", at=timezone.now())
"""


def test_a_socket_makes_up_for_a_lost_hint(site):
    (ada,) = site.players("ada")
    path = api_play.create(ada, seconds_per_move=10)
    with socket(site, path) as table:
        before = next_of_kind(table, "repeat")["mark"]
        site.shell(TALK_WITH_NO_HINT.format(key=path.removeprefix("/matches/")))
        wait_for(lambda: next_of_kind(table, "repeat")["mark"] != before, "a new mark")


def test_the_lobby_hears_only_of_public_tables(site):
    (ada,) = site.players("ada")
    with socket(site, "/ws/lobby") as lobby:
        api_play.create(ada, private=True)
        public = api_play.create(ada)
        assert public.endswith(json.loads(lobby.recv(timeout=10))["match"])


NOTHING = {"your_turn": [], "invitations": []}
# None of these sends a hint, so only a recheck can find them.
BEHIND_THE_SOCKETS_BACK = """
from datetime import timedelta
from django.test import Client
from django.utils import timezone
from accounts.models import Player
from games.matches.models import Seat
client = Client()
client.force_login(Player.objects.named("rex"))
print(client.session.session_key)
Player.objects.named("pia").tokens.all().delete()
Player.objects.filter(username="quin").update(suspended_until=timezone.now() + timedelta(days=1))
Seat.objects.filter(player__username="rex").delete()
"""


def turns(site, client=None, query="", **headers):
    if client:
        headers["Authorization"] = client.headers["Authorization"]
    url = f"ws://127.0.0.1:{site.port}/ws/turns{query}"
    return connect(url, additional_headers=headers, proxy=None)


def heard(socket):
    return json.loads(socket.recv(timeout=20))


def refusal(*args, **kwargs):
    with pytest.raises(InvalidStatus) as refused, turns(*args, **kwargs):
        pass
    return refused.value.response.status_code, json.loads(refused.value.response.body)["code"]


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        heard(socket)
    return closed.value.rcvd.code


def test_the_socket_tells_a_tokens_owner_what_waits_for_as_long_as_they_may_know(site):
    pia, quin, rex = site.players("pia", "quin", "rex")
    with turns(site, pia) as pias, turns(site, quin) as quins:
        assert [heard(pias), heard(quins)] == [NOTHING] * 2
        path = api_play.create(pia, challenge=["quin"])
        match_id = path.rpartition("/")[2]
        assert heard(quins) == NOTHING | {"invitations": [match_id]}
        match = quin.post(f"{path}/join").json()
        if match["turn"] != match["you"]:
            assert heard(quins) == NOTHING
            assert heard(pias) == NOTHING | {"your_turn": [{"id": match_id, "version": 1}]}
            match = api_play.move(path, pia)
            assert heard(pias) == NOTHING
        assert heard(quins)["your_turn"] == [{"id": match_id, "version": match["version"]}]

        api_play.create(pia, challenge=["rex"])
        with turns(site, rex) as rexs:
            assert heard(rexs)["invitations"]
            session = site.shell(BEHIND_THE_SOCKETS_BACK).strip()
            assert (heard(rexs), close_code(pias), close_code(quins)) == (NOTHING, 4401, 4403)

    token = rex.headers["Authorization"].split()[1]
    assert refusal(site, quin) == (403, "forbidden")
    assert {
        refusal(site, pia),
        refusal(site, Authorization=f"Basic {token}"),
        refusal(site, query=f"?token={token}"),
        refusal(site, Cookie=f"sessionid={session}", Origin=site.url),
    } == {(401, "unauthorized")}


def test_the_example_in_the_docs_plays_both_games_to_the_end_across_a_restart(site, monkeypatch):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/own-bots.md").read_text(), re.DOTALL)
    (ada,) = site.players("ada")
    token = site.run("token", "rusty", "--create", "--bot").stdout.strip()
    env = {"LIARS_URL": site.url, "LIARS_TOKEN": token, "no_proxy": "*"}
    with subprocess.Popen([sys.executable, "-c", code], env=env) as bot:
        try:
            paths = [
                api_play.create(ada, challenge=["rusty"], rules={"out_at": 4, "board": 3}),
                api_play.create(ada, challenge=["rusty"], game="duel", private=True),
            ]
            wait_for(lambda: all(ada.get(path).json()["version"] for path in paths), "the bot")
            site.kill()
            site.start()
            for path in paths:
                match = api_play.play_out(path, ada)
                assert (match["status"], match["last_round"]["ending"]) == ("finished", "call")
                assert {seat["player"] for seat in match["seats"] if seat["bot"]} == {"rusty"}
            assert bot.poll() is None
        finally:
            bot.kill()

    # No race can be staged from outside, so its own function sends the move that comes too late.
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    exec(code.partition("while True:")[0], example := {})
    late = example["api"]("POST", f"{paths[0]}/moves", {"version": 1, "move": "call"})
    assert late["code"] in ("stale_version", "not_playing")
