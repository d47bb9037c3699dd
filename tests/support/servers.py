"""The processes of a site, each of which can be killed by its id and started again."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import redis

from tests.support.site import free_port, wait_for

_IS_ROOT = os.geteuid() == 0


def postgres_programs():
    """The folder of initdb and postgres, or None."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((each.parent for each in found), key=lambda at: float(at.parent.name), default=None)


def pgbouncer_program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Process:
    def __init__(self, name, command, folder, env=None):
        self.name, self.command, self.folder, self.env = name, command, folder, env
        self.log_path = folder / f"{name}.log"
        self.process = None

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )

    def check_alive(self):
        assert self.process.poll() is None, f"{self.name} stopped by itself."

    def kill(self):
        self.check_alive()
        self.stop()

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()


class Redis(Process):
    """One that saves keeps its data through a kill, unless it is wiped."""

    def __init__(self, folder, saves=True, certificate=None):
        port, self.data = free_port(), folder / "redis"
        self.url = f"redis://127.0.0.1:{port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(port), "--dir", str(self.data)]
        if certificate:
            self.tls_port = free_port()
            options += ["--tls-port", str(self.tls_port), "--tls-auth-clients", "no"]
            options += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
        options += ["--appendonly", "yes"] if saves else ["--save", ""]
        super().__init__("redis", ["redis-server", *options], folder)

    def start(self):
        self.data.mkdir(exist_ok=True)
        super().start()
        wait_for(self._answers, "Redis to start")

    def _answers(self):
        self.check_alive()
        with suppress(redis.ConnectionError), redis.from_url(self.url, socket_timeout=30) as client:
            return client.ping()

    def wipe(self):
        shutil.rmtree(self.data)

    def flush(self):
        with redis.from_url(self.url, socket_timeout=30) as client:
            client.flushall()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


class Postgres(Process):
    """A new cluster. fsync and synchronous_commit are left on."""

    def __init__(self, folder):
        port, self.data = free_port(), folder / "postgres"
        self.url = f"postgres://liars@127.0.0.1:{port}/postgres"
        options = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
        # In the data folder, so that a kill leaves nothing behind in /dev/shm.
        options += ["-c", "dynamic_shared_memory_type=mmap"]
        super().__init__("postgres", self._command("postgres", *options), folder)

    def _command(self, program, *options):
        as_owner = ["runuser", "-u", "postgres", "--"] if _IS_ROOT else []
        return [*as_owner, str(postgres_programs() / program), "-D", str(self.data), *options]

    def create(self):
        self.data.mkdir(mode=0o700)
        if _IS_ROOT:
            self.folder.chmod(0o711)
            shutil.chown(self.data, "postgres")
        options = ["-U", "liars", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        command = self._command("initdb", *options)
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return self

    def load_copy_of(self, url):
        """It takes a tenth of the time that migrating does."""
        dump = [postgres_programs() / "pg_dump", "--no-owner", "--no-acl", url]
        load = [postgres_programs() / "psql", "-X", "-1", "-v", "ON_ERROR_STOP=1", self.url]
        sql = subprocess.run(dump, capture_output=True, check=True).stdout
        subprocess.run(load, input=sql, capture_output=True, check=True)

    def connect(self):
        return psycopg.connect(self.url, autocommit=True, connect_timeout=10)

    def start(self):
        self.refused_at = time.time()
        super().start()
        wait_for(self._answers, "PostgreSQL to start", seconds=120)

    def _answers(self):
        self.check_alive()
        asked_at = time.time()
        with suppress(psycopg.OperationalError), self.connect():
            return True
        self.refused_at = asked_at
        return False

    def kill(self):
        self.check_alive()
        self._end(signal.SIGKILL)

    def stop(self):
        """By an immediate shutdown, which gives the shared memory back."""
        if self.process and self.process.poll() is None:
            self._end(signal.SIGQUIT)

    def _end(self, how):
        started = psutil.Process(self.process.pid)
        # The postmaster comes first. runuser is spared, so that it collects the postmaster.
        family = [*([] if _IS_ROOT else [started]), *started.children(recursive=True)]
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.send_signal(how)
        self.process.wait(60)
        wait_for(lambda: not any(map(_is_alive, family)), "PostgreSQL to end")


class PgBouncer(Process):
    """In transaction mode before the server of a URL. It hands out its connections in turn."""

    def __init__(self, folder, url):
        server, port = urlsplit(url), free_port()
        self.url = f"postgres://{server.username}@127.0.0.1:{port}{server.path}"
        login = f"user={server.username}" + f" password={server.password}" * bool(server.password)
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port or 5432} {login}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        as_owner = ["-u", "postgres"] if _IS_ROOT else []
        super().__init__("pgbouncer", [pgbouncer_program(), *as_owner, "pgbouncer.ini"], folder)

    def start(self):
        super().start()
        wait_for(self._answers, "PgBouncer to start")

    def _answers(self):
        self.check_alive()
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
