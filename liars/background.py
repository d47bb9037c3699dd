"""Runs the Celery workers and beat as threads, in `liars serve` and in their own processes."""

import logging
import os
import signal
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

from celery.beat import Scheduler, Service
from celery.signals import after_task_publish
from celery.worker.consumer import Consumer
from django.conf import settings
from kombu import Connection

from liars.celery import QUEUES, make_app
from liars.lib.signs_of_life import show_life
from liars.ops.health import pulse
from liars.ops.logs.redaction import log_the_uncaught

logger = logging.getLogger(__name__)

_RECONNECT_SECONDS = 1


class _Consumer(Consumer):
    """Celery has no setting or signal for either of these."""

    def perform_pending_operations(self) -> None:
        """Celery calls this between tasks and every two idle seconds, while it is connected."""
        show_life()
        super().perform_pending_operations()

    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own waits grow to 30 seconds, and would delay timeouts once Redis is back."""
        conn.ensure_connection(
            lambda error, _: logger.warning("A worker cannot reach Redis: %r", error),
            interval_start=_RECONNECT_SECONDS,
            interval_step=0,
        )
        return conn


@after_task_publish.connect
def _show_life_on_sending(**_: Any) -> None:
    """This is beat's sign of life."""
    show_life()


def start_workers() -> None:
    # Before there are threads, which could each import part of it and wait for one another.
    import_module(settings.ROOT_URLCONF)
    for queue in QUEUES:
        # An app each: a worker reads its queues from its app again whenever it reconnects.
        worker = make_app().WorkController(
            hostname=f"{queue}@{os.getpid()}",
            queues=[queue],
            pool_cls="solo",
            consumer_cls=_Consumer,
            concurrency=1,
            # Celery's event loop is one to a process.
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        _keep_running(queue, worker.start)


def start_beat() -> None:
    _keep_running(pulse.BEAT, Service(make_app(), scheduler_cls=Scheduler).start)


def _keep_running(name: str, run: Callable[[], object]) -> None:
    def run_or_stop_the_process() -> None:
        try:
            run()
        except Exception:
            logger.critical("The %s thread has failed.", name, exc_info=True)
        finally:
            # A site that took moves but enforced no clock would be worse than one that stops.
            logger.critical("The %s thread has stopped, so the process stops too.", name)
            signal.raise_signal(signal.SIGTERM)

    log_the_uncaught()
    thread = threading.Thread(target=run_or_stop_the_process, name=name, daemon=True)
    pulse.watch(thread)
    thread.start()
