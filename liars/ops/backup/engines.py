"""What SQLite and PostgreSQL each do in their own way."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from liars.ops.backup import Refused
from liars.ops.backup.archive import Rows, TableHeading

# Each gives up before PostgreSQL would look for a deadlock, and so fail somebody's move.
_LOCK_TRIES, _LOCK_WAIT = 300, "100ms"


def _run(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        return cursor.fetchall() if cursor.description else []


def _quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


class Sqlite:
    @contextmanager
    def snapshot(self, tables: Sequence[str]) -> Iterator[None]:
        # Not atomic(), which takes the write lock as it begins.
        _run("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()

    @contextmanager
    def sole_use(self, tables: Sequence[str]) -> Iterator[None]:
        # Migrations need this, and it cannot be done inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield

    def drop(self, tables: Sequence[str]) -> None:
        for table in tables:
            _run(f"DROP TABLE {_quoted(table)}")

    @contextmanager
    def refilling(self, tables: Sequence[str]) -> Iterator[None]:
        for table in tables:
            _run(f"DELETE FROM {_quoted(table)}")
        yield
        connection.check_constraints(tables)

    def insert(self, table: TableHeading, batches: Iterable[Rows]) -> None:
        marks = ", ".join(["%s"] * len(table.columns))
        sql = f"INSERT INTO {_quoted(table.name)} ({_quoted(*table.columns)}) VALUES ({marks})"
        with connection.cursor() as cursor:
            for rows in batches:
                cursor.executemany(sql, rows)

    def last_key(self, table: str, column: str) -> int:
        found = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
        return int(found[0][0]) if found else 0

    def set_last_key(self, table: str, column: str, key: int) -> None:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, key)


class Postgres:
    @contextmanager
    def snapshot(self, tables: Sequence[str]) -> Iterator[None]:
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            self._lift_time_limits()
            # Holds off only a restore or migration, whose tables a snapshot would see as empty.
            _run(f"LOCK TABLE {_quoted(*tables)} IN ACCESS SHARE MODE")
            yield

    @contextmanager
    def sole_use(self, tables: Sequence[str]) -> Iterator[None]:
        with transaction.atomic():
            self._lift_time_limits()
            if tables:
                self._lock(tables)
            yield

    def drop(self, tables: Sequence[str]) -> None:
        if tables:
            _run(f"DROP TABLE {_quoted(*tables)}")

    @contextmanager
    def refilling(self, tables: Sequence[str]) -> Iterator[None]:
        """Foreign keys are set aside meanwhile: one join checks far faster than a query a row."""
        keys = _run(
            "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) "
            "FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
            [_quoted(table) for table in tables],
        )
        for table, name, _ in keys:
            _run(f"ALTER TABLE {table} DROP CONSTRAINT {_quoted(name)}")
        _run(f"TRUNCATE {_quoted(*tables)}")
        yield
        _run(f"ANALYZE {_quoted(*tables)}")
        for table, name, definition in keys:
            _run(f"ALTER TABLE {table} ADD CONSTRAINT {_quoted(name)} {definition}")

    def insert(self, table: TableHeading, batches: Iterable[Rows]) -> None:
        sql = f"COPY {_quoted(table.name)} ({_quoted(*table.columns)}) FROM STDIN"
        with (
            connection.cursor() as cursor,
            connection.wrap_database_errors,
            cursor.copy(sql) as copy,
        ):
            for rows in batches:
                for row in rows:
                    copy.write_row(row)

    def last_key(self, table: str, column: str) -> int:
        sequence = self._sequence(table, column)
        return int(_run(f"SELECT last_value - (NOT is_called)::int FROM {sequence}")[0][0])

    def set_last_key(self, table: str, column: str, key: int) -> None:
        # Not setval(), which no rollback undoes.
        _run(f"ALTER SEQUENCE {self._sequence(table, column)} RESTART WITH {key + 1:d}")

    def _sequence(self, table: str, column: str) -> str:
        return str(_run("SELECT pg_get_serial_sequence(%s, %s)", _quoted(table), column)[0][0])

    def _lift_time_limits(self) -> None:
        for limit in ("statement", "lock", "idle_in_transaction_session"):
            _run(f"SET LOCAL {limit}_timeout = 0")

    def _lock(self, tables: Sequence[str]) -> None:
        """The table that was busy goes first next time, so that its users drain from the rest."""
        order = list(tables)
        _run(f"SET LOCAL lock_timeout = '{_LOCK_WAIT}'")
        for _ in range(_LOCK_TRIES):
            try:
                with transaction.atomic():
                    for table in order:
                        _run(f"LOCK TABLE {_quoted(table)}")
            except OperationalError as error:
                if not isinstance(error.__cause__, LockNotAvailable):
                    raise
                order.insert(0, order.pop(order.index(table)))
            else:
                _run("SET LOCAL lock_timeout = 0")
                return
        raise Refused("The database stays busy. Let any backup finish, or stop the site first.")


def engine() -> Sqlite | Postgres:
    return Postgres() if connection.vendor == "postgresql" else Sqlite()
