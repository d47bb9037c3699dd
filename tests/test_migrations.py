"""`Relabel` skips the database, so it must hold nothing but labels."""

from django.db.migrations.loader import MigrationLoader


def test_the_migrations_of_labels_change_no_table():
    loader = MigrationLoader(None)
    labels = [each for key, each in loader.graph.nodes.items() if key[1].endswith("_labels")]
    assert len(labels) == 7
    for migration in labels:
        before = loader.project_state((migration.app_label, migration.name), at_end=False)
        after = migration.mutate_state(before)
        for key, model in after.models.items():
            assert stored_form(model) == stored_form(before.models[key]), key


def stored_form(model):
    def without_labels(options):
        labels = ("verbose_name", "verbose_name_plural", "help_text", "choices")
        return {name: value for name, value in options.items() if name not in labels}

    fields = {name: field.deconstruct() for name, field in model.fields.items()}
    columns = {name: (kind, without_labels(more)) for name, (_, kind, _, more) in fields.items()}
    return columns, without_labels(model.options)
