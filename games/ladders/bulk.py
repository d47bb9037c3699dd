"""Writing many rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from django.db import connection
from django.db.models import Model

T = TypeVar("T")

ROWS_A_TRANSACTION = 1000


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, ROWS_A_TRANSACTION)):
        yield batch


def update_rows(model: type[Model], fields: Sequence[str], rows: Sequence[Sequence[float]]) -> None:
    """Sets numeric fields. Each row is a key, and then a value for each field.

    `bulk_update` builds an expression for every value, which takes minutes for a whole ledger.
    """
    table, *columns = map(connection.ops.quote_name, [model._meta.db_table, *fields])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            settings = ", ".join(f"{name} = %s" for name in columns)
            # Not translated: SQL.
            statement = f"UPDATE {table} SET {settings} WHERE id = %s"
            cursor.executemany(statement, [(*values, key) for key, *values in rows])
        elif rows:
            # An array for each column, since psycopg is slow to parse thousands of placeholders.
            settings = ", ".join(f"{name} = fresh.{name}" for name in columns)
            arrays = ", ".join(["%s::bigint[]", *["%s::float8[]"] * len(columns)])
            cursor.execute(
                f"UPDATE {table} SET {settings} FROM unnest({arrays}) "
                f"AS fresh(id, {', '.join(columns)}) WHERE {table}.id = fresh.id",
                [f"{{{','.join(map(repr, values))}}}" for values in zip(*rows, strict=True)],
            )
