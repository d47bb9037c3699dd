"""For the queries that every move makes. The ORM takes longer to build those than to run them.

Their models are read with `Manager.raw`. Everything else uses the ORM.
"""

from collections.abc import Iterable, Sequence, Sized
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def placeholders(values: Sized) -> str:
    """What goes between the brackets of `IN (…)` or `VALUES (…)`."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def rows(query: str, params: Iterable[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, list(params))
        return list(cursor.fetchall())


def insert(row: Model) -> None:
    """Like `row.save()` for a new row, whose key the database chooses."""
    fields = [field for field in row._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({placeholders(fields)})"
    database = connections[DEFAULT_DB_ALIAS]
    # Django accepts versions of SQLite that are too old for RETURNING.
    if database.vendor == "sqlite":
        with database.cursor() as cursor:
            cursor.execute(sql, _values(row, fields))
            row.pk = cursor.lastrowid
    else:
        [(row.pk,)] = rows(f"{sql} RETURNING id", _values(row, fields))


def update(row: Model, names: Iterable[str]) -> None:
    """Like `row.save(update_fields=names)`."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        sql = f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s"
        cursor.execute(sql, [*_values(row, fields), row.pk])


def _values(row: Model, fields: Sequence[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
