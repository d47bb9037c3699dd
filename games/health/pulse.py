"""Threads show life in memory, and one more thread stores it: a row for each process."""

import logging
import os
import socket
import threading
import time
from datetime import datetime, timedelta

from django.db import close_old_connections
from django.utils import timezone

from games.health.failures import FailureLog

logger = logging.getLogger(__name__)

BEAT = "beat"
EVERY_SECONDS = 5
_KEPT = timedelta(days=1)

# By the thread's name, which is a queue's or BEAT.
_last_signs: dict[str, float | None] = {}
_has_news = threading.Event()


def watch(thread: threading.Thread) -> None:
    is_first = not _last_signs
    _last_signs[thread.name] = None
    if is_first:
        threading.Thread(target=_keep_storing, name="pulse", daemon=True).start()


def show_life() -> None:
    """Does nothing on a thread that is not watched."""
    name = threading.current_thread().name
    if name in _last_signs:
        is_first = _last_signs[name] is None
        _last_signs[name] = time.monotonic()
        if is_first:
            _has_news.set()


def _keep_storing() -> None:
    failures = FailureLog(
        logger, logging.WARNING, "This process cannot record that it is running: %r"
    )
    while True:
        _has_news.wait(EVERY_SECONDS)
        _has_news.clear()
        try:
            _store(timezone.now())
            failures.worked()
        except Exception as error:
            failures.failed(error)
        finally:
            close_old_connections()


def _store(now: datetime) -> None:
    # Not at the top: the `liars` command imports this module before the apps are loaded.
    from games.health.models import Pulse

    silences = {
        name: None if sign is None else round(time.monotonic() - sign, 1)
        for name, sign in _last_signs.copy().items()
    }
    process = f"{socket.gethostname()}:{os.getpid()}"
    if not Pulse.objects.filter(process=process).update(at=now, silences=silences):
        Pulse.objects.filter(at__lt=now - _KEPT).delete()
        Pulse.objects.create(process=process, at=now, silences=silences)
