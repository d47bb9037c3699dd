"""Moves a test's database between schemas."""

import psycopg
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def migrate(targets=None):
    """To the newest schema by default. Returns the models' state there."""
    executor = MigrationExecutor(connection)
    return executor.migrate(targets or executor.loader.graph.leaf_nodes())


def undo_a_migration(postgres_url):
    """One that fails if it runs twice. Starting from nothing would take ten seconds more."""
    with psycopg.connect(postgres_url) as database:
        database.execute("DROP TABLE django_session")
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
