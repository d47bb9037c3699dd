"""Replaces the site with a backup, in one transaction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import IO

from django.conf import settings
from django.db import DataError, IntegrityError

from games.backup import archive, files, schema, values
from games.backup.archive import Header, Rows, Table
from games.backup.census import census
from games.backup.engines import engine
from games.backup.errors import Refused
from games.matches.models import Heartbeat
from games.notifications.models import Message, Notice


@dataclass(frozen=True)
class Restored:
    made_at: datetime
    census: str
    unsent: int
    key_differs: bool


def restore(file: IO[bytes], replace: bool) -> Restored:
    header = archive.check(file)
    models = schema.models_after(header.migrations, "The backup")
    migrations = schema.applied()
    is_same_schema = migrations == header.migrations
    present = models if is_same_schema else schema.models_after(migrations, "The database")
    tables = schema.existing(present)
    if not replace:
        # Also before the locks, so that a slip of the hand holds up no move.
        _check_empty(present)
    # The key is written first and put in place last, so that neither can well fail alone.
    with files.replacing(settings.DATA_DIR / "secret-key") as key_file:
        key_file.write(header.secret_key.encode())
        files.flush(key_file)
        with engine().sole_use(tables):
            if schema.applied() != migrations:
                raise Refused("The site is being migrated. Try again when that is over.")
            if not replace:
                _check_empty(present)
            if not is_same_schema:
                engine().drop(tables)
                schema.migrate_to(header.migrations)
            _load(archive.parts(file), models)
            restored = census(models)
            schema.migrate_forward()
            return _hand_over(header, restored)


def _check_empty(models: schema.Models) -> None:
    if there := census(models):
        raise Refused(f"This site has {there}. To delete them and restore, add --replace.")


def _load(parts: Iterable[Table | Rows], models: schema.Models) -> None:
    with engine().refilling(list(models)):
        for table, batches in _by_table(parts):
            model = models[table.name]
            fields = [values.fields_of(model)[column] for column in table.columns]
            try:
                engine().insert(table, (values.for_the_database(rows, fields) for rows in batches))
            except (DataError, IntegrityError) as error:
                # Further lines would quote the row, which may hold a hand.
                cause = str(error).partition("\n")[0]
                raise Refused(f"The database refuses a row of {table.name}: {cause}.") from None
            if (key := model._meta.auto_field) and table.last_key is not None:
                engine().set_last_key(table.name, str(key.column), table.last_key)


def _by_table(parts: Iterable[Table | Rows]) -> Iterator[tuple[Table, Iterator[Rows]]]:
    tables: list[Table] = []

    def table_of(part: Table | Rows) -> Table:
        if isinstance(part, Table):
            tables.append(part)
        return tables[-1]

    for table, group in groupby(parts, table_of):
        yield table, (part for part in group if not isinstance(part, Table))


def _hand_over(header: Header, restored: str) -> Restored:
    # The backup's own heartbeat is stale, so the next beat gives back all the time since.
    Heartbeat.objects.get_or_create(pk=1, defaults={"at": header.made_at})
    unsent = sum(each.objects.filter(due_at__isnull=False).count() for each in (Notice, Message))
    return Restored(header.made_at, restored, unsent, header.secret_key != settings.SECRET_KEY)
