"""What a command or a process needs of the database before it starts."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

import psycopg
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_MIGRATION_LOCK = int.from_bytes(b"liars")


class Unreachable(SystemExit):
    """An exit, so that every command stops with this sentence alone."""

    def __init__(self, setting: str, error: Exception) -> None:
        reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
        super().__init__(f"{setting} names a database that cannot be opened: {reason}.")


def migrate_if_new() -> None:
    """Lets a command run before the site's first start. Upgrades stay with `liars serve`."""
    # Under the lock, or another process's half-made tables would pass for a site.
    with migration_lock(connection):
        is_new = not connection.introspection.table_names()
    if is_new:
        call_command("migrate", verbosity=0)


def is_migrated() -> bool:
    _require(connection)
    return not unapplied_count()


def unapplied_count() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def migration_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Processes that start together take turns, and the later find nothing to do."""
    with (_advisory_lock if database.vendor == "postgresql" else _file_lock)(database):
        yield


@contextmanager
def _advisory_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Held by a transaction on a second connection, since each migration commits by itself.

    A session's lock will not do, because a pooler passes the session on to other clients.
    """
    with database.wrap_database_errors, closing(_connect_directly(database)) as holder:
        # Asked again and again: a query that waited would use up one of a pooler's connections.
        while True:
            with holder.transaction():
                holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                [(is_ours,)] = holder.execute(
                    f"SELECT pg_try_advisory_xact_lock({_MIGRATION_LOCK})"
                )
                if is_ours:
                    yield
                    return
            time.sleep(0.2)


@contextmanager
def _file_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(f"{database.settings_dict['NAME']}.migrate.lock"))
        except OSError as error:
            raise Unreachable("LIARS_DATA_DIR", error) from None
        # Only now, because two processes that open a new file together can fail.
        _require(database)
        yield


def _require(database: BaseDatabaseWrapper) -> None:
    if database.vendor == "postgresql":
        _connect_directly(database).close()
        return
    try:
        database.ensure_connection()
    except DatabaseError as error:
        raise Unreachable("LIARS_DATA_DIR", error) from None


def _connect_directly(database: BaseDatabaseWrapper) -> Any:
    """Not through the pool, which would retry for ten seconds and then not say why."""
    try:
        return psycopg.connect(**database.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise Unreachable("DATABASE_URL", error) from None
