"""Runs the Celery workers and beat as threads, in `liars serve` and in their own processes."""

import logging
import os
import signal
import threading
from collections.abc import Callable

from celery.beat import Scheduler, Service

from liars.celery import QUEUES, make_app

logger = logging.getLogger(__name__)


def start_workers() -> None:
    for queue in QUEUES:
        # An app each: a worker reads its queues from its app again whenever it reconnects.
        worker = make_app().WorkController(
            hostname=f"{queue}@{os.getpid()}",
            queues=[queue],
            pool_cls="solo",
            concurrency=1,
            # Celery's event loop is one to a process.
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        _keep_running(f"{queue} worker", worker.start)


def start_beat() -> None:
    _keep_running("beat", Service(make_app(), scheduler_cls=Scheduler).start)


def _keep_running(name: str, run: Callable[[], object]) -> None:
    def run_or_stop_the_process() -> None:
        try:
            run()
        finally:
            # A site that took moves but enforced no clock would be worse than one that stops.
            logger.critical("The %s has stopped, so the process stops too.", name)
            signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=run_or_stop_the_process, name=name, daemon=True).start()
