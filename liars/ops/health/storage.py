"""Whether the database could store a move."""

import errno
import os
import shutil
import threading
from contextlib import closing, suppress
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import connection, transaction

from liars.ops.models import Pulse

LEAST_FREE_BYTES = 1024 * 1024

# Set while this process's heartbeat, which is a real write, keeps failing.
last_write_failed = threading.Event()


def takes_writes() -> bool:
    try:
        check()
    except (DatabaseError, OSError):
        return False
    return not last_write_failed.is_set()


def check() -> None:
    """Raises what a move would meet, and stores nothing."""
    # It changes no row, but a database that is read-only refuses it.
    Pulse.objects.filter(process="").update(process="")
    check_room()


def check_room() -> None:
    """A full disk still lets a row be rewritten in place, but a move adds rows."""
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return
    # PostgreSQL does not tell its free space. With so little memory it puts these numbers in a
    # temporary file of about 140 KB, which a full disk refuses.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute("SELECT count(*) FROM generate_series(1, 10000)")


def empty_journal() -> None:
    """So that a stopped site's SQLite file is whole without its log, which connections kept."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError), closing(connection), connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout = 1000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
