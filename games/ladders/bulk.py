from collections.abc import Sequence

from django.db import connection
from django.db.models import Model

# SQLite takes 32,766 values in a statement.
_ROWS_A_STATEMENT = 1000


def update_rows(model: type[Model], fields: Sequence[str], rows: Sequence[Sequence[float]]) -> None:
    """Sets numeric fields. Each row is a key, and then a value for each field.

    `bulk_update` builds an expression for every value, which takes minutes for a whole ledger.
    """
    table, *columns = map(connection.ops.quote_name, [model._meta.db_table, *fields])
    settings = ", ".join(f"{name} = fresh.column{n}" for n, name in enumerate(columns, start=2))
    one_row = f"({', '.join(['%s'] * (1 + len(fields)))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            cursor.execute(
                f"UPDATE {table} SET {settings} FROM (VALUES {', '.join([one_row] * len(some))}) "
                f"AS fresh WHERE {table}.id = fresh.column1",
                [value for row in some for value in row],
            )
