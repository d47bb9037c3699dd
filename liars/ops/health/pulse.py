"""Stores the signs of life of this process's worker and beat threads, in one row."""

import logging
import os
import socket
import threading
import time
from datetime import datetime, timedelta

from django.db import close_old_connections
from django.utils import timezone

from liars.lib import signs_of_life

logger = logging.getLogger(__name__)

BEAT = "beat"
EVERY_SECONDS = 5
_KEPT = timedelta(days=1)


def watch(thread: threading.Thread) -> None:
    is_first = not signs_of_life.latest
    signs_of_life.latest[thread.name] = None
    if is_first:
        threading.Thread(target=_keep_storing, name="pulse", daemon=True).start()


def _keep_storing() -> None:
    while True:
        signs_of_life.a_thread_has_started.wait(EVERY_SECONDS)
        signs_of_life.a_thread_has_started.clear()
        try:
            _store(timezone.now())
        except Exception as error:
            logger.warning(
                "This process cannot record that it is running: %r", error, extra={"repeats": True}
            )
        finally:
            close_old_connections()


def _store(now: datetime) -> None:
    # Not at the top: the `liars` command imports this module before the apps are loaded.
    from liars.ops.models import Pulse

    silences = {
        name: None if sign is None else round(time.monotonic() - sign, 1)
        for name, sign in signs_of_life.latest.copy().items()
    }
    process = f"{socket.gethostname()}:{os.getpid()}"
    if not Pulse.objects.filter(process=process).update(at=now, silences=silences):
        Pulse.objects.filter(at__lt=now - _KEPT).delete()
        Pulse.objects.create(process=process, at=now, silences=silences)
