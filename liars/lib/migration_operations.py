"""Migrations import these, so each must keep its name and its meaning."""

from django.db.migrations import SeparateDatabaseAndState
from django.db.migrations.state import ProjectState


class Relabel(SeparateDatabaseAndState):
    """For `state_operations` that change only names, help texts and choices' labels.

    Left bare, each would build every related model again, which trebles a first start's migrating.
    """

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        # Drops the built models. Django builds them once, when they are next needed.
        state.is_delayed = True
        state.clear_delayed_apps_cache()
        super().state_forwards(app_label, state)
