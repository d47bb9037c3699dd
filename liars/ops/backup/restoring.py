"""Replaces the site with a backup, in one transaction."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import IO, NamedTuple

from django.conf import settings
from django.db import DataError, IntegrityError, connections
from django.utils import timezone

from accounts.encryption import share_between
from games.matches.models import Heartbeat
from games.notifications.models import Message, Notice
from liars.lib.schema import migration_lock
from liars.ops.backup import (
    Refused,
    archive,
    encryption,
    files,
    lineage,
    revocations,
    schema,
    values,
)
from liars.ops.backup.archive import Header, Migration, Rows, TableHeading
from liars.ops.backup.engines import engine


@dataclass(frozen=True)
class Restored:
    header: Header
    contents: str
    unsent: int
    # Whether the database had players, and what was carried over from it. None if nothing could be.
    replaced_a_site: bool
    carried: list[str] | None
    is_rehearsal: bool


class _LiveSite(NamedTuple):
    history: lineage.History
    access: revocations.LiveAccess


def restore(
    file: IO[bytes], replace: bool, clock: Callable[[], datetime] = timezone.now
) -> Restored:
    with encryption.decrypted(file, settings.BACKUP_PASSPHRASE) as plain:
        header = archive.check(plain)
        # A web process that starts meanwhile waits for this before it migrates.
        with migration_lock(connections["default"]):
            return _restore(plain, header, replace, clock())


def _restore(file: IO[bytes], header: Header, replace: bool, now: datetime) -> Restored:
    models = schema.models_after(header.migrations, "The backup")
    present = schema.models_after(schema.applied(), "The database")
    if not replace:
        # Also before the locks, so that a slip of the hand holds up no move.
        _check_empty(present)
    with ExitStack() as after_commit, engine().sole_use(schema.existing(present)):
        if not replace:
            _check_empty(present)
        live = _read_live_site() if schema.contents(present) else None
        _rebuild(header.migrations)
        _load(archive.parts(file), models)
        restored, key = schema.contents(models), lineage.stored(models, "key")
        schema.migrate_forward()
        carried, history = None, lineage.read()
        if live and lineage.went_on_from(live.history, history, key, header.made_at):
            lineage.keep(live.history.lineage, now)
            carried = revocations.carry(live.access, header.made_at)
        else:
            lineage.branch_off(history.lineage, key, header.made_at, now)
            # The key is written now and put in place last, so that neither can well fail alone.
            key_file = after_commit.enter_context(files.replacing(settings.DATA_DIR / "secret-key"))
            key_file.write(header.secret_key.encode())
            files.flush(key_file)
        if header.secret_key != settings.SECRET_KEY:
            share_between(header.secret_key, settings.SECRET_KEY)
        is_rehearsal = _stop_clocks(header)
        return Restored(header, restored, _unsent(), live is not None, carried, is_rehearsal)


def _read_live_site() -> _LiveSite:
    # So that it is read with this release's models, as the backup will be.
    schema.migrate_forward()
    return _LiveSite(lineage.read(), revocations.read())


def _rebuild(migrations: frozenset[Migration]) -> None:
    """Leaves the tables as these migrations make them."""
    if (applied := schema.applied()) != migrations:
        engine().drop(schema.existing(schema.models_after(applied, "The database")))
        schema.migrate_to(migrations)


def _check_empty(models: schema.Models) -> None:
    if there := schema.contents(models):
        raise Refused(f"This site has {there}. To delete them and restore, add --replace.")


def _load(parts: Iterable[TableHeading | Rows], models: schema.Models) -> None:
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


def _by_table(
    parts: Iterable[TableHeading | Rows],
) -> Iterator[tuple[TableHeading, Iterator[Rows]]]:
    tables: list[TableHeading] = []

    def table_of(part: TableHeading | Rows) -> TableHeading:
        if isinstance(part, TableHeading):
            tables.append(part)
        return tables[-1]

    for table, group in groupby(parts, table_of):
        yield table, (part for part in group if not isinstance(part, TableHeading))


def _stop_clocks(header: Header) -> bool:
    """Until the next beat, or in a rehearsal until `liars golive`. Whether it is one."""
    # The backup's own heartbeat is stale, so the next beat gives back all the time since.
    beat, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"at": header.made_at})
    here = settings.PUBLIC_URL or ""
    is_elsewhere = not here if header.address is None else here != header.address
    beat.is_rehearsal |= is_elsewhere
    # The proxy that it saw may have stayed behind on another machine.
    beat.has_seen_proxy = False
    beat.save()
    return beat.is_rehearsal


def _unsent() -> int:
    return sum(each.objects.filter(due_at__isnull=False).count() for each in (Notice, Message))
