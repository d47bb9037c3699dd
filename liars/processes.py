"""What `liars serve`, `liars worker` and `liars beat` do."""

import contextlib
import os
import socket
import sys
import threading

import uvicorn
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import OperationalError, connection

from liars import background

_LARGEST_SOCKET_FRAME = 1024


def serve(host: str, port: int, with_worker: bool) -> None:
    # Bound first, so that a second start stops here before it migrates or runs a task.
    listener = _listen(host, port)
    try:
        call_command("migrate", verbosity=0)
    except OperationalError as error:
        source = "DATABASE_URL" if connection.vendor == "postgresql" else "LIARS_DATA_DIR"
        sys.exit(f"Cannot open the database that {source} names: {error}")
    greeting = _greeting(with_worker)
    connection.close()
    config = uvicorn.Config(
        "liars.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        ws_max_size=_LARGEST_SOCKET_FRAME,
        timeout_graceful_shutdown=5,
    )
    config.load()
    if with_worker:
        background.start_workers()
        background.start_beat()
    print(greeting, flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def run_alone(role: str) -> None:
    if not settings.REDIS_URL:
        sys.exit(f"`liars {role}` needs REDIS_URL. Without Redis, `liars serve` runs it inside.")
    {"worker": background.start_workers, "beat": background.start_beat}[role]()
    print(f"The {role} is running.", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        threading.Event().wait()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        sys.exit(f"Cannot listen on {host}, port {port}: {error.strerror}. Try --host or --port.")
    # asyncio sets this only on sockets of its own making. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greeting(with_worker: bool) -> str:
    lines = [f"Liars is at {settings.SITE_URL}", f"Its data folder is {settings.DATA_DIR}"]
    if not settings.SMTP:
        lines.append("EMAIL_URL is not set, so mail is saved there, under mail/.")
    if not with_worker and not settings.REDIS_URL:
        lines.append("With --no-worker and no REDIS_URL, nothing runs bots, clocks or mail.")
    if not get_user_model().objects.filter(is_superuser=True).exists():
        folder = f"LIARS_DATA_DIR={settings.DATA_DIR} " if os.environ.get("LIARS_DATA_DIR") else ""
        lines.append(f"To become admin, sign up, then run: {folder}{sys.argv[0]} admin YOUR_NAME")
    return "\n".join(lines)
