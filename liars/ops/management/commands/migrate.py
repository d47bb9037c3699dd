from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from liars.lib.schema import migration_lock


class Command(migrate.Command):
    """Django's own, one process at a time."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        # Around the checks too, since they open the database.
        with migration_lock(connections[options["database"]]):
            return super().execute(*args, **options)
