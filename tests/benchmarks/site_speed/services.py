"""A throwaway PostgreSQL and Redis on loopback."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import redis

from tests.support.site import free_port, wait_for


def _program(name):
    debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = shutil.which(name) or (debians and debians[-1])
    return found or sys.exit(f"The benchmark needs {name}, which is not on the PATH.")


@contextmanager
def own_postgres():
    """With stock settings, so that every commit waits for the disk."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="liars-bench-") as folder:
        as_owner = []
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "postgres")
            as_owner = [_program("runuser"), "-u", "postgres", "--"]

        def run(name, *args):
            command = [*as_owner, _program(name), "-D", f"{folder}/data", *args]
            subprocess.run(command, cwd="/", check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "liars", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder}"
        run("pg_ctl", "-l", f"{folder}/log", "-w", "-o", options, "start")
        try:
            yield f"postgres://liars@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def own_redis():
    port = free_port()
    command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    url = f"redis://127.0.0.1:{port}/0"

    def answers():
        with suppress(redis.ConnectionError), redis.from_url(url) as client:
            return client.ping()

    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(answers, "Redis to start")
            yield url
        finally:
            server.kill()
