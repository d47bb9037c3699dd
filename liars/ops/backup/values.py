"""Converts a table's values to JSON's and back, losing nothing."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import connections, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from liars.ops.backup.archive import ROWS_A_LINE, Rows

Field = models.Field[Any, Any]
# A JSON column travels as its text, which keeps its keys' order and tells its null from SQL's.
_AS_THEY_ARE = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)


def fields_of(model: type[models.Model]) -> dict[str, Field]:
    """By column. The database works a generated one out by itself."""
    return {str(f.column): f for f in model._meta.local_concrete_fields if not f.generated}


def read(model: type[models.Model]) -> Iterator[Rows]:
    fields = list(fields_of(model).values())
    columns = [
        Cast(field.name, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields
    ]
    found = model._base_manager.order_by("pk").values_list(*columns).iterator()
    while rows := [list(row) for row in islice(found, ROWS_A_LINE)]:
        yield for_the_file(rows, fields)


def for_the_file(rows: Rows, fields: Sequence[Field]) -> Rows:
    return _converted(rows, fields, _as_text)


def for_the_database(rows: Rows, fields: Sequence[Field]) -> Rows:
    database = connections["default"]
    return _converted(
        rows, fields, lambda field, text: field.get_db_prep_save(field.to_python(text), database)
    )


def _as_text(field: Field, value: Any) -> str:
    if isinstance(field, models.BinaryField):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(field, models.DurationField) else str(value)


def _converted(rows: Rows, fields: Sequence[Field], convert: Callable[[Field, Any], Any]) -> Rows:
    for index, field in enumerate(fields):
        while isinstance(field, models.ForeignKey):
            field = field.target_field
        if not isinstance(field, _AS_THEY_ARE):
            for row in rows:
                if row[index] is not None:
                    row[index] = convert(field, row[index])
    return rows
