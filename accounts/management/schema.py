from django.core.management import call_command
from django.db import connection


def migrate_if_new() -> None:
    """Lets a command run before the site's first start. Upgrades stay with `liars serve`."""
    if not connection.introspection.table_names():
        call_command("migrate", verbosity=0)
