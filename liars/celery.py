"""Celery's configuration."""

from celery import Celery
from django.conf import settings

SWEEP_SECONDS = 2
# A queue each, so that hung mail or a slow bot never holds up a timeout.
_ROUTES = {
    "games.tasks.sweep": "sweep",
    "games.tasks.follow_event": "events",
    "games.tasks.retime_matches": "retiming",
    "games.tasks.move_bot": "bots",
    "games.tasks.move_unawaited_bot": "unawaited-bots",
    "games.tasks.send_mail": "mail",
    "games.tasks.tend_ladders": "ladders",
    "games.tasks.tend_tournaments": "tournaments",
}
_REGULAR = ("sweep", "send_mail", "tend_ladders", "tend_tournaments")
QUEUES = tuple(_ROUTES.values())
# With Redis frozen, sending a task must give up at once: the sweep will find the work.
_REDIS_OPTIONS = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25, "max_retries": 0}


def make_app() -> Celery:
    app = Celery("liars", include=["games.tasks"], set_as_current=False)
    app.conf.update(
        broker_url=settings.REDIS_URL or "memory://localhost/",
        broker_transport_options=_REDIS_OPTIONS
        if settings.REDIS_URL
        else {"polling_interval": 0.05},
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        task_publish_retry=False,
        task_ignore_result=True,
        task_routes={task: {"queue": queue} for task, queue in _ROUTES.items()},
        worker_enable_remote_control=False,
        beat_schedule={
            task: {
                "task": f"games.tasks.{task}",
                "schedule": SWEEP_SECONDS,
                "options": {"expires": 5 * SWEEP_SECONDS},
            }
            for task in _REGULAR
        },
    )
    return app
