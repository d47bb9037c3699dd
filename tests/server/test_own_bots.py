import json
import re
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support import api_play
from tests.support.site import ROOT, wait_for

pytestmark = pytest.mark.postgres

NOTHING = {"your_turn": [], "invitations": []}
# None of these sends a hint, so only a recheck can find them.
BEHIND_THE_SOCKETS_BACK = """
from datetime import timedelta
from django.test import Client
from django.utils import timezone
from accounts.models import Player
from games.matches.models import Seat
client = Client()
client.force_login(Player.objects.named("cy"))
print(client.session.session_key)
Player.objects.named("ada").tokens.all().delete()
Player.objects.filter(username="bo").update(suspended_until=timezone.now() + timedelta(days=1))
Seat.objects.filter(player__username="cy").delete()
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
    ada, bo, cy = site.players("ada", "bo", "cy")
    with turns(site, ada) as adas, turns(site, bo) as bos:
        assert [heard(adas), heard(bos)] == [NOTHING] * 2
        path = api_play.create(ada, challenge=["bo"])
        match_id = path.rpartition("/")[2]
        assert heard(bos) == NOTHING | {"invitations": [match_id]}
        match = bo.post(f"{path}/join").json()
        if match["turn"] != match["you"]:
            assert heard(bos) == NOTHING
            assert heard(adas) == NOTHING | {"your_turn": [{"id": match_id, "version": 1}]}
            match = api_play.move(path, ada)
            assert heard(adas) == NOTHING
        assert heard(bos)["your_turn"] == [{"id": match_id, "version": match["version"]}]

        api_play.create(ada, challenge=["cy"])
        with turns(site, cy) as cys:
            assert heard(cys)["invitations"]
            session = site.shell(BEHIND_THE_SOCKETS_BACK).strip()
            assert (heard(cys), close_code(adas), close_code(bos)) == (NOTHING, 4401, 4403)

    token = cy.headers["Authorization"].split()[1]
    assert refusal(site, bo) == (403, "forbidden")
    assert {
        refusal(site, ada),
        refusal(site, Authorization=f"Basic {token}"),
        refusal(site, query=f"?token={token}"),
        refusal(site, Cookie=f"sessionid={session}", Origin=site.url),
    } == {(401, "unauthorized")}
    assert "ERROR" not in site.log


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
