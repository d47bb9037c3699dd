"""Statements whose SQL is worked out once, for the few that every move runs.

Django takes several times longer to build a query's SQL than the database takes to answer it.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.postgresql.base import ServerBindingCursor
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

_SHAPES_KEPT = 64


class _Place(NamedTuple):
    number: int


class _Slot(Expression):
    """Stands for an argument while the SQL is built, and knows where its values will be."""

    def __init__(self, start: int, length: int) -> None:
        super().__init__(output_field=Field())
        self.places = [_Place(start + offset) for offset in range(length)]

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return ", ".join("%s" for _ in self.places), self.places


class _Select(Generic[M]):
    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model = queryset.model
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, *_ in self.compiler.select]
        own = self.compiler.klass_info["select_fields"]
        self.names = [columns[place].target.attname for place in own]
        self.converters = self.compiler.get_converters(columns)
        # The stubs describe a later Django.
        self.related = get_related_populators(  # type: ignore[call-arg]
            self.compiler.klass_info, self.compiler.select, DEFAULT_DB_ALIAS
        )

    def run(self, values: Sequence[Any]) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        adapt = connection.ops.adapt_unknown_value
        params = [adapt(values[p.number]) if isinstance(p, _Place) else p for p in self.params]
        with _cursor(connection) as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        found = []
        for row in self.compiler.apply_converters(rows, self.converters):
            found.append(self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)]))
            for relation in self.related:
                relation.populate(row, found[-1])
        return found


def built_once(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Makes a function that builds a queryset into one that returns its rows.

    The function gets stand-ins, so it can only pass its arguments to filters. They are positional,
    and each is a number, a text or a time, or a list of them that is not empty.
    """
    build_with_slots: Callable[..., QuerySet[M]] = build

    @lru_cache(_SHAPES_KEPT)
    def select_for(lengths: tuple[int, ...]) -> _Select[M]:
        return _Select(build_with_slots(*map(_Slot, accumulate(lengths, initial=0), lengths)))

    def rows(*args: P.args, **_: P.kwargs) -> list[M]:
        lists = [arg if isinstance(arg, list) else [arg] for arg in args]
        return select_for(tuple(map(len, lists))).run(list(chain(*lists)))

    return rows


def insert(row: Model) -> None:
    """Stores a new row, and sets its key."""
    with _running(*_insert(type(row), 1, "RETURNING id"), row) as cursor:
        [(row.pk,)] = cursor.fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_unless_there(*rows: Model) -> None:
    """A few rows of one model."""
    _running(*_insert(type(rows[0]), len(rows), "ON CONFLICT DO NOTHING"), *rows).close()


def update(row: Model, *names: str) -> None:
    """Stores these fields of a row."""
    _running(*_update(type(row), names), row).close()


@cache
def _insert(model: type[Model], count: int, ending: str) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {values} {ending}', fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id = %s', [*fields, model._meta.pk]


def _running(sql: str, fields: Sequence[Any], *rows: Model) -> CursorWrapper:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [
        f.get_db_prep_save(getattr(row, f.attname), connection) for row in rows for f in fields
    ]
    cursor = _cursor(connection)
    with transaction.mark_for_rollback_on_error():
        cursor.execute(sql, values)
    return cursor


def _cursor(connection: BaseDatabaseWrapper) -> CursorWrapper:
    """PostgreSQL keeps the plan of a statement whose values come apart from it. Django's do not."""
    cursor = connection.cursor()
    if connection.vendor == "postgresql":
        cursor.cursor = ServerBindingCursor(connection.connection)  # type: ignore[call-arg]
    return cursor
