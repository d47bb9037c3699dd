"""A throwaway PostgreSQL and Redis on loopback."""

import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import Postgres, Redis, postgres_programs


@contextmanager
def _running(make):
    if not (postgres_programs() and shutil.which("redis-server")):
        sys.exit("The benchmark needs PostgreSQL's server programs and redis-server.")
    with tempfile.TemporaryDirectory(prefix="liars-bench-") as folder:
        server = make(Path(folder))
        try:
            server.start()
            yield server.url
        finally:
            server.stop()


def own_postgres():
    return _running(lambda folder: Postgres(folder).create())


def own_redis():
    return _running(lambda folder: Redis(folder, saves=False))
