"""Celery's configuration."""

import os
import time
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import Celery
from celery.schedules import schedule
from django.conf import settings

SWEEP_SECONDS = 2
_BETWEEN_PRUNINGS = timedelta(minutes=10)
_FIRST_PRUNING = timedelta(seconds=5)
# A queue each, so that hung mail or a slow bot never holds up a timeout.
_ROUTES = {
    "games.jobs.tasks.sweep": "sweep",
    "games.jobs.tasks.follow_event": "events",
    "games.jobs.tasks.retime_matches": "retiming",
    "games.jobs.tasks.move_bot": "bots",
    "games.jobs.tasks.move_unawaited_bot": "unawaited-bots",
    "games.jobs.tasks.send_mail": "mail",
    "games.jobs.tasks.tend_ladders": "ladders",
    "games.jobs.tasks.tend_tournaments": "tournaments",
    # On the one queue that nobody waits for.
    "liars.ops.tasks.prune": "unawaited-bots",
}
_REGULAR = ("sweep", "send_mail", "tend_ladders", "tend_tournaments")
QUEUES = tuple(dict.fromkeys(_ROUTES.values()))
# With Redis frozen, sending a task must give up at once: the sweep will find the work.
_REDIS_OPTIONS = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25, "max_retries": 0}


def make_app() -> Celery:
    # Celery would run Django's system checks for each app, and throw the results away.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app = Celery("liars", include=["games.jobs.tasks", "liars.ops.tasks"], set_as_current=False)
    app.conf.update(
        broker_url=settings.REDIS_URL or "memory://localhost/",
        broker_transport_options=_REDIS_OPTIONS
        if settings.REDIS_URL
        else {"polling_interval": 0.05},
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        task_publish_retry=False,
        task_ignore_result=True,
        # Otherwise beat adds a daily task of its own, which goes by the system clock.
        result_expires=None,
        task_routes={task: {"queue": queue} for task, queue in _ROUTES.items()},
        worker_enable_remote_control=False,
        beat_schedule=_schedule(),
    )
    return app


def _steady_time() -> datetime:
    """On the system clock, beat would send nothing for as long as that had stepped back."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


def _schedule() -> dict[str, dict[str, Any]]:
    regular = {
        task: {
            "task": f"games.jobs.tasks.{task}",
            "schedule": schedule(SWEEP_SECONDS, nowfun=_steady_time),
            "options": {"expires": 5 * SWEEP_SECONDS},
        }
        for task in _REGULAR
    }
    pruning = {
        "task": "liars.ops.tasks.prune",
        "schedule": schedule(_BETWEEN_PRUNINGS, nowfun=_steady_time),
        # The first pruning comes early, for a site that only ever runs for a few minutes.
        "last_run_at": _steady_time() - _BETWEEN_PRUNINGS + _FIRST_PRUNING,
        "options": {"expires": _BETWEEN_PRUNINGS.total_seconds()},
    }
    return {**regular, "prune": pruning}
