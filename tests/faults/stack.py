"""A whole site on loopback, which shares nothing with any other."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from tests.faults.smtp import Smtp
from tests.support.servers import Postgres, Process, Redis
from tests.support.site import ROOT, free_port

_LIARS = [sys.executable, str(ROOT / "manage.py")]


class Stopped(Exception):
    """The run is over, so a thread gives up what it was doing."""


class Stack:
    def __init__(self, folder, seconds):
        self.folder, self.ends_at = folder, time.monotonic() + seconds
        self.stopping = threading.Event()
        self.postgres, self.redis, self.smtp = Postgres(folder), Redis(folder), Smtp()
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {name: os.environ[name] for name in os.environ if "LIARS_" not in name} | {
            "LIARS_DATA_DIR": str(folder / "data"),
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "EMAIL_URL": self.smtp.url,
            "LIARS_URL": self.url,
        }
        self.web = self._liars("web", "serve", "--no-worker", "--port", str(self.port))
        self.worker, self.beat = self._liars("worker", "worker"), self._liars("beat", "beat")
        self.processes = [self.postgres, self.redis, self.web, self.worker, self.beat]
        # A connection is dropped well before the server would drop it, so that the two never cross.
        limits = httpx.Limits(keepalive_expiry=1)
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30, limits=limits)

    def _liars(self, name, *args):
        return Process(name, [*_LIARS, *args], self.folder, self.env)

    def run(self, *args):
        return subprocess.run(
            [*_LIARS, *args],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=self.ends_at - time.monotonic(),
        )

    def sleep(self, seconds, what="a pause"):
        """Every wait comes through here, which is what bounds a run."""
        if self.stopping.wait(seconds):
            raise Stopped
        assert time.monotonic() < self.ends_at, f"The run's time ran out, waiting for {what}."

    def wait_for(self, condition, what, every=0.1):
        while not (result := condition()):
            self.sleep(every, what)
        return result

    def wait_for_web(self):
        """The last moment at which it refused a connection. A slow answer proves no outage."""
        down_at = time.time()
        while True:
            self.web.check_alive()
            asked_at = time.time()
            try:
                status = self.http.get("/healthz").status_code
                assert status != 500, "The site is broken, and waiting will not mend it."
                if status == 200:
                    return down_at
            except httpx.ConnectError:
                down_at = asked_at
            except httpx.TransportError:
                pass
            self.sleep(0.1, "the site to answer")

    def last_words(self):
        logs = [each.log_path for each in self.processes if each.log_path.exists()]
        return "\n".join(f"== {log.name}\n{log.read_text()[-2500:]}" for log in logs)

    @contextmanager
    def showing_logs_on_failure(self):
        try:
            yield
        except Exception as error:
            error.add_note(self.last_words())
            raise


@contextmanager
def new_stack(seconds):
    """With PostgreSQL, Redis and SMTP running. Whatever it has started ends with it."""
    with ExitStack() as ending:
        # Not under TMPDIR, which PostgreSQL's user may be unable to enter.
        folder = ending.enter_context(tempfile.TemporaryDirectory(prefix="faults-", dir="/tmp"))
        stack = Stack(Path(folder), seconds)
        ending.enter_context(stack.http)
        for process in stack.processes:
            ending.callback(process.stop)
        stack.smtp.server.start()
        ending.callback(stack.smtp.server.stop)
        with stack.showing_logs_on_failure():
            stack.postgres.create()
            stack.postgres.start()
            stack.redis.start()
        yield stack
