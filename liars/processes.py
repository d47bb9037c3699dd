"""What `liars serve`, `liars worker` and `liars beat` do."""

import contextlib
import gc
import logging
import os
import signal
import socket
import sys
import time

import filelock
import uvicorn
from celery.worker.state import active_requests
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import DatabaseError, connection

from liars import background
from liars.lib.schema import Unreachable, is_migrated

logger = logging.getLogger(__name__)

_LARGEST_SOCKET_FRAME = 1024
# Together these are less than the ten seconds after which Docker kills a process.
_SECONDS_TO_FINISH_REQUESTS, _SECONDS_TO_FINISH_TASKS = 5, 3


def serve(host: str, port: int, with_worker: bool) -> None:
    with _sole_use_of_sqlite():
        _serve(host, port, with_worker)


def _sole_use_of_sqlite() -> contextlib.AbstractContextManager[object]:
    """The system lets go of the lock when the process ends, even in a crash."""
    if connection.vendor != "sqlite":
        return contextlib.nullcontext()
    try:
        return filelock.FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except filelock.Timeout:
        sys.exit(
            f"The data folder {settings.DATA_DIR} is in use by another `liars serve`. "
            "Stop that one, or set LIARS_DATA_DIR to another folder."
        )
    except OSError as error:
        sys.exit(f"LIARS_DATA_DIR: cannot use {settings.DATA_DIR}: {error.strerror}.")


def _serve(host: str, port: int, with_worker: bool) -> None:
    # Bound first, so that a start on a busy port stops before it migrates or runs a task.
    listener = _listen(host, port)
    try:
        call_command("migrate", verbosity=0)
    except DatabaseError as error:
        source = "DATABASE_URL" if connection.vendor == "postgresql" else "LIARS_DATA_DIR"
        reason = str(error).partition("\n")[0]
        sys.exit(f"{source} names a database that cannot be migrated: {reason}.")
    greeting = _greeting(with_worker)
    connection.close()
    config = uvicorn.Config(
        "liars.asgi:application",
        lifespan="on",
        log_config=None,
        # The compressed length of an update could give its hand away. See liars.compression.
        ws_per_message_deflate=False,
        access_log=False,
        ws_max_size=_LARGEST_SOCKET_FRAME,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH_REQUESTS,
    )
    config.load()
    _collect_garbage_less_often()
    if with_worker:
        # uvicorn takes the signal first, and passes it on once it has stopped.
        signal.signal(signal.SIGTERM, _finish_tasks_and_stop)
        background.start_workers()
        background.start_beat()
    _say(greeting)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def run_alone(role: str) -> None:
    if not settings.REDIS_URL:
        sys.exit(f"`liars {role}` needs REDIS_URL. Without Redis, `liars serve` runs it inside.")
    signal.signal(signal.SIGTERM, _finish_tasks_and_stop)
    with contextlib.suppress(KeyboardInterrupt):
        _wait_for_database(role)
        {"worker": background.start_workers, "beat": background.start_beat}[role]()
        _collect_garbage_less_often()
        _say(f"The {role} is running.")
        # In short naps, because a signal that lands on another thread does not wake this one.
        while True:
            time.sleep(0.5)


def _collect_garbage_less_often() -> None:
    """By default the collector runs many times a request, and at times walks all that is loaded."""
    gc.collect()
    gc.freeze()
    # The older generations come sooner to match, or their garbage would hold tens of megabytes.
    gc.set_threshold(10_000, 2, 2)


def _wait_for_database(role: str) -> None:
    said = None
    while obstacle := _database_obstacle():
        if obstacle != said:
            logger.warning("The %s is waiting. %s", role, obstacle)
            said = obstacle
        time.sleep(1)


def _database_obstacle() -> str | None:
    try:
        return None if is_migrated() else "The database needs `liars migrate` or `liars serve`."
    except (Unreachable, DatabaseError) as error:
        return str(error).partition("\n")[0]
    finally:
        connection.close()


def _finish_tasks_and_stop(*_: object) -> None:
    """A task that is cut short is done again, but late, and its mail may go twice."""
    deadline = time.monotonic() + _SECONDS_TO_FINISH_TASKS
    while active_requests and time.monotonic() < deadline:
        time.sleep(0.01)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTERM)
    # A container's first process is not ended by a signal of its own.
    sys.exit(128 + signal.SIGTERM)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        sys.exit(f"Cannot listen on {host}, port {port}: {error.strerror}. Try --host or --port.")
    # asyncio sets this only on sockets of its own making. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _say(words: str) -> None:
    if settings.LOG_FORMAT == "json":
        logger.info("%s", words)
    else:
        print(words, flush=True)


def _greeting(with_worker: bool) -> str:
    lines = [f"Liars is at {settings.SITE_URL}", f"Its data folder is {settings.DATA_DIR}"]
    if not settings.SMTP:
        lines.append("EMAIL_URL is not set, so mail is saved there, under mail/.")
    if not with_worker and not settings.REDIS_URL:
        lines.append("With --no-worker and no REDIS_URL, nothing runs bots, clocks or mail.")
    if not get_user_model().objects.filter(is_superuser=True).exists():
        folder = f"LIARS_DATA_DIR={settings.DATA_DIR} " if os.environ.get("LIARS_DATA_DIR") else ""
        liars = f"{folder}{sys.argv[0]}"
        lines.append(f"To become admin, sign up, then run: {liars} admin YOUR_NAME")
        if settings.SIGN_UP == "invitation":
            lines.append(
                f"For a link to sign up by, run: LIARS_URL={settings.SITE_URL} {liars} invite"
            )
        elif settings.SIGN_UP == "closed":
            lines.append("Nobody can sign up until LIARS_SIGN_UP is open or invitation.")
    return "\n".join(lines)
