"""For the queries that every move makes. The ORM takes longer to build those than to run them.

Everything else uses the ORM.
"""

import json
from collections.abc import Callable, Iterable, Sequence, Sized
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Model

M = TypeVar("M", bound=Model)

_MOMENT: Any = DateTimeField()
# By database and kind of field, for the values that a driver does not give as Python has them.
_DECODERS: dict[str, dict[str, Callable[[Any], Any]]] = {
    "postgresql": {"JSONField": json.loads},
    "sqlite": {
        "JSONField": json.loads,
        "DateTimeField": lambda naive: naive.replace(tzinfo=UTC),
        "DurationField": lambda microseconds: timedelta(microseconds=microseconds),
    },
}


def placeholders(values: Sized) -> str:
    """What goes between the brackets of `IN (…)` or `VALUES (…)`."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def rows(query: str, params: Iterable[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, [_as_stored(param) for param in params])
        return list(cursor.fetchall())


def select(model: type[M], condition: str, params: Iterable[Any]) -> list[M]:
    """Like `model.objects.raw`, which would study the model's columns again for each query."""
    query = f"SELECT {all_columns(model)} FROM {model._meta.db_table} WHERE {condition}"
    return [from_row(model, row) for row in rows(query, params)]


def select_related(model: type[M], name: str, condition: str, params: Iterable[Any]) -> list[M]:
    """With the row that each one's foreign key of this name leads to, if any."""
    key: Any = model._meta.get_field(name)
    other, width = key.related_model, len(model._meta.fields)
    own_table, other_table = model._meta.db_table, other._meta.db_table
    query = (
        f"SELECT {all_columns(model)}, {all_columns(other)} FROM {own_table}"
        f" LEFT JOIN {other_table} ON {other_table}.id = {own_table}.{key.column} WHERE {condition}"
    )
    found = []
    for row in rows(query, params):
        found.append(each := from_row(model, row[:width]))
        setattr(each, name, getattr(each, key.attname) and from_row(other, row[width:]))
    return found


def from_row(model: type[M], row: Sequence[Any]) -> M:
    """The row has the values of `all_columns`."""
    values, (names, decoders) = list(row), _how_to_read(model)
    for index, decode in decoders.items():
        if values[index] is not None:
            values[index] = decode(values[index])
    return model.from_db(DEFAULT_DB_ALIAS, names, values)


@cache
def all_columns(model: type[Model]) -> str:
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for field in model._meta.fields)


@cache
def _how_to_read(model: type[Model]) -> tuple[list[str], dict[int, Callable[[Any], Any]]]:
    fields, known = model._meta.fields, _DECODERS[connections[DEFAULT_DB_ALIAS].vendor]
    kinds = enumerate(field.get_internal_type() for field in fields)
    return (
        [field.attname for field in fields],
        {index: known[kind] for index, kind in kinds if kind in known},
    )


def insert(row: Model) -> None:
    """Like `row.save()` for a new row, whose key the database chooses."""
    fields = [field for field in row._meta.fields if not field.primary_key]
    sql = f"INSERT INTO {row._meta.db_table} ({_columns(fields)}) VALUES ({placeholders(fields)})"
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


def _as_stored(param: Any) -> Any:
    if isinstance(param, datetime):
        return _MOMENT.get_db_prep_value(param, connections[DEFAULT_DB_ALIAS])
    return param


def _columns(fields: Iterable[Any]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)


def _values(row: Model, fields: Sequence[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
