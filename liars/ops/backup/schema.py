"""The tables as some set of migrations leaves them, which need not be this release's."""

from collections.abc import Collection
from functools import cache

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from liars.ops.backup import Refused
from liars.ops.backup.archive import Migration

# No model has these. The first is in a backup's header, and the second holds minutes' worth.
BOOKKEEPING = ("django_migrations", "throttle_cache")
_COUNTED = {
    "accounts_player": ("player", "players"),
    "matches_match": ("match", "matches"),
    "tournaments_tournament": ("tournament", "tournaments"),
}

Models = dict[str, type[Model]]


def applied() -> frozenset[Migration]:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Collection[Migration], whose: str) -> Models:
    """By their tables' names, with the tables behind many-to-many fields."""
    if unknown := sorted(set(migrations) - set(MigrationLoader(None).graph.nodes)):
        raise Refused(
            f"{whose} is from a newer release of Liars: it has the migration "
            f"{'.'.join(unknown[0])}, which this one lacks. Upgrade first."
        )
    return _models_after(frozenset(migrations))


# It is slow, and a restore usually asks the same of the backup and of the database.
@cache
def _models_after(migrations: frozenset[Migration]) -> Models:
    state = MigrationLoader(None).project_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: model
        for model in sorted(models, key=lambda model: model._meta.db_table)
        if model._meta.managed and not model._meta.proxy
    }


def existing(tables: Collection[str]) -> list[str]:
    """Which of these and the bookkeeping tables exist. Other programs' tables are left out."""
    there = connection.introspection.table_names()
    return [table for table in (*BOOKKEEPING, *tables) if table in there]


def migrate_to(migrations: Collection[Migration]) -> None:
    """From no tables at all."""
    executor = _executor()
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(sorted(migrations), wanted)


def migrate_forward() -> None:
    executor = _executor()
    newest = executor.loader.graph.leaf_nodes()
    # With nothing to do, it would still build every model afresh.
    if executor.migration_plan(newest):
        executor.migrate(newest)
    # Adds the content types and permissions of newer models.
    emit_post_migrate_signal(0, False, connection.alias)
    _run_pending_checks()


def _executor() -> MigrationExecutor:
    def after_each(action: str, *details: object) -> None:
        if action == "apply_success":
            _run_pending_checks()

    return MigrationExecutor(connection, after_each)


def _run_pending_checks() -> None:
    """A restore is one transaction, and PostgreSQL alters no table whose checks are pending."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


def contents(models: Models) -> str:
    """What a site holds, as in "3 players, 1 match". Empty for a new site."""
    counts = {name: models[name]._base_manager.count() for name in _COUNTED if name in models}
    return ", ".join(f"{n:,} {_COUNTED[name][n != 1]}" for name, n in counts.items() if n)
