"""Writes a backup, while play goes on."""

from collections.abc import Iterator
from datetime import datetime
from typing import IO

from django.conf import settings

from liars.ops.backup import Refused, archive, encryption, lineage, schema, values
from liars.ops.backup.archive import Header, Rows, TableHeading
from liars.ops.backup.engines import engine


def save(file: IO[bytes], now: datetime) -> str:
    """What was saved, in words. The site need not have been migrated to this release yet."""
    migrations = schema.applied()
    if not migrations:
        raise Refused("There is no site here. Check LIARS_DATA_DIR and DATABASE_URL.")
    models = schema.models_after(migrations, "The database")
    with engine().snapshot(schema.existing(models)):
        if schema.applied() != migrations:
            raise Refused("The site is being migrated. Try again when that is over.")
        address = settings.PUBLIC_URL or lineage.stored(models, "address")
        header = Header(now, migrations, settings.SECRET_KEY, address)
        with encryption.encrypting(file, settings.BACKUP_PASSPHRASE) as target:
            archive.write(target, header, _parts(models))
        return schema.contents(models)


def _parts(models: schema.Models) -> Iterator[TableHeading | Rows]:
    for name, model in models.items():
        key = model._meta.auto_field
        last_key = engine().last_key(name, str(key.column)) if key else None
        yield TableHeading(name, list(values.fields_of(model)), last_key)
        yield from values.read(model)
