"""Web, worker and beat as processes of their own, on a Redis that fails."""

import json
import signal
import subprocess

import pytest
from websockets.sync.client import connect

from tests.support import api_play
from tests.support.site import free_port, new_site, wait_for


class Redis:
    def __init__(self, program, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.command = [
            program,
            "--bind",
            "127.0.0.1",
            "--port",
            str(port),
            "--save",
            "",
            "--dir",
            folder,
        ]

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def redis(redis_program, tmp_path):
    server = Redis(redis_program, tmp_path)
    server.start()
    yield server
    server.kill()


def test_play_goes_on_without_redis_and_the_rest_catches_up(redis, tmp_path):
    with new_site(tmp_path, REDIS_URL=redis.url) as site:
        site.start("--no-worker")
        site.spawn("worker")
        site.spawn("beat")
        ada, bo = site.players("ada", "bo")
        humans, bot = api_play.create(ada, bo), api_play.create(ada, game="duel", bots=["easy"])
        wait_for(lambda: ada.get(f"{bot}/legal-moves").json()["moves"], "the bot to open")

        redis.process.send_signal(signal.SIGSTOP)
        assert api_play.move(humans, ada, bo)["version"] == 2
        redis.kill()
        assert api_play.move(humans, ada, bo)["version"] == 3
        while (waiting := api_play.move(bot, ada))["turn"] == waiting["you"]:
            pass
        turns, token = f"ws://127.0.0.1:{site.port}/ws/turns", ada.headers["Authorization"]
        with connect(turns, additional_headers={"Authorization": token}, proxy=None) as socket:
            told = json.loads(socket.recv(timeout=10))["your_turn"]
        assert [turn["id"] for turn in told] == ada.get("/me").json()["your_turn"]

        redis.start()
        wait_for(lambda: ada.get(bot).json()["version"] > waiting["version"], "the bot", seconds=60)
        url = f"ws://127.0.0.1:{site.port}/ws/lobby"
        with connect(url, origin=site.url, proxy=None) as socket:
            # The web process announces the start, and the worker the end.
            bots_only = api_play.create(ada, seats=3, bots=["easy"] * 2, rules={"out_at": 3})
            ada.post(f"{bots_only}/resign")
            wait_for(lambda: ada.get(bots_only).json()["status"] == "finished", "the bots")
            hints = [json.loads(socket.recv(timeout=10))["match"] for _ in ("start", "end")]
        assert hints == [bots_only.removeprefix("/matches/")] * 2


def test_a_worker_without_redis_says_what_it_needs(unstarted_site):
    unstarted_site.env["REDIS_URL"] = ""
    assert "needs REDIS_URL" in unstarted_site.run("worker", check=False).stderr
