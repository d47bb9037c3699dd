"""A site run as in production: one web process, one worker and beat."""

import time
from contextlib import contextmanager, suppress

import psutil
import psycopg
import redis

from tests.support.site import wait_for


def processor_seconds(pid):
    """With the children that have ended."""
    with suppress(psutil.NoSuchProcess):
        return sum(psutil.Process(pid).cpu_times()[:4])
    return 0


class Stage:
    def __init__(self, site, shell, database):
        self.site, self.port, self.shell, self.database = site, site.port, shell, database

    def inside(self, name, *args):
        """Calls a function of the package `inside`, with this site's settings."""
        return self.shell.call(self.site, name, *args)

    def value(self, sql, *params):
        return self.database.execute(sql, params or None).fetchone()[0]

    def start(self):
        self.worker = self.site.spawn("worker")
        self.site.spawn("beat")
        self.web = self.site.start("--no-worker").server
        return self

    def unhandled_events(self):
        return self.value("SELECT count(*) FROM matches_event WHERE due_at IS NOT NULL")

    def drain(self):
        """Waits for the worker to catch up, and says how many seconds that took."""

        def has_caught_up():
            return not (self.unhandled_events() or broker.llen("events"))

        started = time.perf_counter()
        with redis.from_url(self.site.env["REDIS_URL"]) as broker:
            wait_for(has_caught_up, "the worker", 600)
        return time.perf_counter() - started

    def web_memory(self):
        return psutil.Process(self.web.pid).memory_info().rss

    def processor_seconds(self):
        with redis.from_url(self.site.env["REDIS_URL"]) as broker:
            used = broker.info("cpu")
        return {
            "web": processor_seconds(self.web.pid),
            "worker": processor_seconds(self.worker.pid),
            "PostgreSQL": sum(map(processor_seconds, self._postgres_pids())),
            "Redis": used["used_cpu_sys"] + used["used_cpu_user"],
            "clients": time.process_time(),
        }

    def _postgres_pids(self):
        """The whole server's, or none if it is on another machine."""
        with suppress(psutil.Error):
            backend = psutil.Process(self.database.info.backend_pid)
            if backend.name() == "postgres":
                return [each.pid for each in (backend.parent(), *backend.parent().children())]
        return []


@contextmanager
def staged(site, shell):
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        yield Stage(site, shell, database)
    if site.processes:
        check_log(site)


def check_log(site):
    assert "Traceback" not in site.log, site.log[site.log.index("Traceback") :][:5000]
