"""A real `liars serve` on loopback, with a data folder and a database of its own."""

import itertools
import os
import random
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import redis

from liars.celery import QUEUES

ROOT = Path(__file__).resolve().parents[2]
LIARS = [sys.executable, str(ROOT / "manage.py")]
# No mail is sent to scripted players' own addresses, so this moves them to example.test.
GIVE_ADDRESSES = """
from accounts.models import Player; from allauth.account.models import EmailAddress
from django.db.models import Value; from django.db.models.functions import Replace
for model in (Player, EmailAddress):
    model.objects.update(email=Replace("email", Value(".invalid"), Value(".test")))
"""
# One for every try, because making a client loads all the certificate authorities.
_PROBE = httpx.Client(trust_env=False, headers={"Connection": "close"})


def _own_ports():
    """Each pytest worker has its own, below those that the system hands out to anybody.

    CI tests on both databases at once, so each has half of the range.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.getenv("PYTEST_XDIST_WORKER_COUNT", "1"))
    first = 26_000 if os.environ.get("DATABASE_URL") else 20_000
    ports = list(range(first + worker, first + 6000, workers))
    random.SystemRandom().shuffle(ports)
    return itertools.cycle(ports)


_PORTS = _own_ports()


def free_port():
    while True:
        port = next(_PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def wait_for(condition, what, seconds=90):
    """The limit is only there to end a test that has failed, so it allows for a busy machine."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"Gave up waiting for {what}."
        # Less often as time goes on, since asking takes the processor from whatever is awaited.
        time.sleep(min(0.05 + waited / 10, 0.5))
    return result


class Site:
    def __init__(self, folder, env, command):
        self.folder = folder
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "LIARS_DATA_DIR": str(folder / "data"), **env}
        self.log_path = folder / "log"
        self.processes = []
        self.clients = []

    @property
    def log(self):
        return self.log_path.read_text()

    def spawn(self, *args):
        with self.log_path.open("a") as log:
            process = subprocess.Popen(
                [*self.command, *args], env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def start(self, *args):
        self.server = self.spawn("serve", "--port", str(self.port), *args)
        wait_for(self._is_up, "the site to start", seconds=300)
        return self

    def _is_up(self):
        assert self.server.poll() is None, self.log
        try:
            return _PROBE.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def kill(self):
        for process in self.processes:
            process.kill()
            process.wait()

    def run(self, *args, check=True):
        done = subprocess.run(
            [*self.command, *args],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def shell(self, code):
        return self.run("shell", "--no-imports", "-c", code).stdout

    def players(self, *names):
        """An API client for each name."""
        clients = [
            httpx.Client(
                base_url=f"{self.url}/api/v1",
                headers={"Authorization": f"Bearer {token}"},
                trust_env=False,
                timeout=30,
                # Well before the server closes an idle connection, so that the two never cross.
                limits=httpx.Limits(keepalive_expiry=1),
            )
            for token in self.run("token", "--create", *names).stdout.splitlines()
        ]
        self.clients += clients
        if self.env.get("EMAIL_URL"):
            self.shell(GIVE_ADDRESSES)
        return clients


def create_database(name, template="template1"):
    """On the server that DATABASE_URL names. Returns the new database's URL."""
    server = os.environ["DATABASE_URL"]
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return urlsplit(server)._replace(path=f"/{name}").geturl()


def drop_database(name):
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@contextmanager
def _own_database(like):
    if not os.environ.get("DATABASE_URL"):
        yield {}
        return
    name = f"liars_test_{secrets.token_hex(4)}"
    template = urlsplit(like.env["DATABASE_URL"]).path[1:] if like else "template1"
    url = create_database(name, template)
    try:
        yield {"DATABASE_URL": url}
    finally:
        drop_database(name)


@contextmanager
def new_site(folder, command=LIARS, like=None, **env):
    """A site that is not started yet. Whatever it starts is killed afterwards.

    It begins with a copy of the data of the site that it is `like`, or else with none.
    """
    if url := os.environ.get("REDIS_URL"):
        with redis.from_url(url) as broker:
            broker.delete(*QUEUES)  # Tasks that other tests sent, about other databases.
    if like:
        shutil.copytree(like.folder / "data", folder / "data")
    with _own_database(like) as database:
        site = Site(folder, {**database, **env}, command)
        try:
            yield site
        finally:
            site.kill()
            for client in site.clients:
                client.close()
