"""The commands of docker-compose.yml, with only hosts, ports and paths changed."""

import json
import os
import signal
import socket
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from tests.server.commands import with_quick_commands
from tests.support import api_play, compose
from tests.support.migrations import undo_a_migration
from tests.support.site import ROOT, free_port, new_site, wait_for

pytestmark = pytest.mark.postgres

URL = "https://localhost"
SIGN_IN = """
from django.test import Client
from accounts.models import Player
for name in ("ada", "bo"):
    client = Client()
    client.force_login(Player.objects.named(name))
    print(client.session.session_key)
"""


class Stack:
    def __init__(self, site, mail_port):
        self.site = site
        self.services = compose.services(
            site.folder,
            LIARS_URL=URL,
            EMAIL_URL=f"smtp://127.0.0.1:{mail_port}",
            WEB_COUNT=2,
            WORKER_COUNT=2,
        )
        self.redis_port, self.web_ports = free_port(), []
        self.containers = {}
        self.ours = {
            "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
            "PYTHONPATH": str(ROOT),
            "DATABASE_URL": site.env["DATABASE_URL"],
            "REDIS_URL": f"redis://127.0.0.1:{self.redis_port}/0",
            "LIARS_DATA_DIR": site.env["LIARS_DATA_DIR"],
            "FORWARDED_ALLOW_IPS": "127.0.0.1",
            # test_proxy.py runs the proxy.
            "LIARS_PROXY_CHECK": "",
        }
        site.env = {**site.env, **self.services["web"]["environment"], **self.ours}

    def up(self, name):
        service = self.services[name]
        for _ in range(service.get("deploy", {}).get("replicas", 1)):
            command = service["command"]
            if name == "web":
                self.web_ports.append(free_port())
                command = compose.swapped(command, "0.0.0.0", "127.0.0.1")
                command = compose.swapped(command, "8000", self.web_ports[-1])
            if name == "redis":
                command = [*command, "--bind", "127.0.0.1", "--port", str(self.redis_port)]
            env = {**os.environ, **service.get("environment", {}), **self.ours}
            with self.site.log_path.open("a") as log:
                process = subprocess.Popen(
                    command, env=env, cwd=self.site.folder, stdout=log, stderr=log
                )
            self.site.processes.append(process)
            self.containers.setdefault(name, []).append(process)

    def is_healthy(self, name, replica=0):
        command = compose.health_check(self.services[name])
        if name == "web":
            command = compose.swapped(command, "8000", self.web_ports[replica])
        if name == "redis":
            command = [command[0], "-p", str(self.redis_port), *command[1:]]
        if name == "postgres":
            server = psycopg.conninfo.conninfo_to_dict(self.ours["DATABASE_URL"])
            command = compose.swapped(command, "127.0.0.1", server["host"])
            command += ["--port", server.get("port", "5432")]
        env = {**self.site.env, "no_proxy": "*"}
        return subprocess.run(command, env=env, capture_output=True).returncode == 0

    def has_said(self, words, times):
        for name in ("web", "worker", "beat"):
            assert all(each.poll() is None for each in self.containers.get(name, [])), self.site.log
        return self.site.log.count(words) == times

    def query(self, sql):
        with psycopg.connect(self.ours["DATABASE_URL"]) as database:
            return database.execute(sql).fetchall()


@pytest.fixture
def smtp():
    """Listens, and is answered by the test itself."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        yield listener


@pytest.fixture
def stack(tmp_path, smtp, redis_program, migrated_site):
    with new_site(tmp_path, like=migrated_site) as site:
        undo_a_migration(site.env["DATABASE_URL"])
        yield Stack(with_quick_commands(site), smtp.getsockname()[1])


def test_the_services_start_in_any_order_play_a_match_and_stop(stack, smtp):
    start_in_the_worst_order(stack)
    play_across_the_web_processes(stack)
    stop_while_a_mail_is_being_sent(stack, smtp)
    assert "Traceback" not in stack.site.log, stack.site.log


def start_in_the_worst_order(stack):
    """As after a reboot, when Docker ignores depends_on."""
    for name in ("redis", "worker", "beat"):
        stack.up(name)
    wait_for(lambda: stack.has_said("The database needs `liars migrate`", 3), "them to wait", 300)
    stack.up("migrate")
    stack.up("web")
    assert stack.containers["migrate"][0].wait(300) == 0, stack.site.log
    wait_for(lambda: stack.has_said("Liars is at", 2), "the web processes", 300)
    wait_for(lambda: stack.has_said(" is running.", 3), "the workers and beat", 300)
    assert not stack.query("SELECT 1 FROM django_migrations GROUP BY app, name HAVING count(*) > 1")
    for check in [("postgres",), ("redis",), ("web", 0), ("web", 1), ("worker",), ("beat",)]:
        wait_for(lambda check=check: stack.is_healthy(*check), f"{check} to be healthy")


def play_across_the_web_processes(stack):
    players = ada, bo = stack.site.players("ada", "bo")
    for player, port in zip(players, stack.web_ports, strict=True):
        player.base_url = f"http://127.0.0.1:{port}/api/v1"
    path = api_play.create(ada, bo, rules={"start_cards": 1, "out_at": 3})
    with ExitStack() as opened:
        sockets = [
            opened.enter_context(
                connect(
                    f"ws://127.0.0.1:{port}{path.replace('/matches/', '/ws/m/')}",
                    origin=URL,
                    additional_headers={"Cookie": f"sessionid={session}"},
                    proxy=None,
                )
            )
            for port, session in zip(
                stack.web_ports, stack.site.shell(SIGN_IN).split(), strict=True
            )
        ]
        movers = set()
        while (match := ada.get(path).json())["status"] == "playing":
            movers.add(match["turn"])
            version = api_play.move(path, ada, bo)["version"]
            for player, table in zip(players, sockets, strict=True):
                while json.loads(table.recv(timeout=10))["kind"] != "play":
                    pass
                assert player.get(path).json()["version"] == version
    assert (match["status"], len(movers)) == ("finished", 2)
    against_bot = api_play.create(bo, bots=["easy"], rules={"start_cards": 1, "out_at": 3})
    assert api_play.play_out(against_bot, bo)["status"] == "finished"


def stop_while_a_mail_is_being_sent(stack, smtp):
    with httpx.Client(base_url=f"http://127.0.0.1:{stack.web_ports[0]}", trust_env=False) as web:
        token = web.get("/accounts/password/reset/").cookies["csrftoken"]
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        address = {"email": "ada@example.test"}
        assert web.post("/accounts/password/reset/", data=address, headers=headers).is_redirect
    line, _ = smtp.accept()
    stopping = [each for name in ("web", "worker", "beat") for each in stack.containers[name]]
    with line, ThreadPoolExecutor(len(stopping)) as threads:
        for process in stopping:
            process.terminate()
        # Docker kills whatever is left after ten seconds.
        endings = threads.map(lambda process: process.wait(10), stopping)
        stack.containers["beat"][0].wait(10)
        line.sendall(
            b"220 Hello\r\n250 Hello\r\n250 From\r\n250 To\r\n354 Go\r\n250 Ok\r\n221 Bye\r\n"
        )
        assert set(endings) == {-signal.SIGTERM}
    assert stack.query("SELECT fate FROM notifications_message WHERE player_id IS NULL") == [
        ("sent",)
    ]
