"""Every row of a database, read with plain SQL, in a form that both kinds agree on."""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, time, timedelta

from django.db import connection

_NOT_BACKED_UP = {"django_migrations", "throttle_cache", "sqlite_sequence"}
# Each restore writes itself into this one.
_NOT_COMPARED = {*_NOT_BACKED_UP, "matches_lineage"}


def of_this_database():
    with connection.cursor() as cursor:
        return _read(cursor, connection.introspection.table_names())


def of_sqlite_file(path):
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return _read(database.cursor(), [name for (name,) in names])


def _read(cursor, tables):
    found = {}
    for table in set(tables) - _NOT_COMPARED:
        cursor.execute(f'SELECT * FROM "{table}"')
        columns = [column[0] for column in cursor.description]
        rows = (zip(columns, map(_plain, row), strict=True) for row in cursor.fetchall())
        found[table] = sorted(repr(sorted(row)) for row in rows)
    return found


def _plain(value):
    if isinstance(value, datetime | time):
        return str(value.replace(tzinfo=None))
    if isinstance(value, timedelta):
        # As SQLite keeps it.
        return value // timedelta(microseconds=1)
    if isinstance(value, str):
        # PostgreSQL keeps JSON's keys in an order of its own.
        with suppress(ValueError):
            return json.dumps(json.loads(value), sort_keys=True)
    return int(value) if isinstance(value, bool) else value
