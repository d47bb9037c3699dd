from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.matches.models.lineage


def make_lineage(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("matches", "Lineage").objects.create(pk=1)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_labels"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lineage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=games.matches.models.lineage.new_lineage_key,
                        max_length=32,
                        verbose_name="key",
                    ),
                ),
                (
                    "parted_from",
                    models.JSONField(
                        default=dict,
                        help_text="The key of each site that this is a copy of, and the time of its backup.",
                        verbose_name="parted from",
                    ),
                ),
                ("restored_at", models.DateTimeField(null=True, verbose_name="restored at")),
                (
                    "address",
                    models.TextField(
                        blank=True,
                        help_text="The LIARS_URL that it was last served under.",
                        verbose_name="address",
                    ),
                ),
            ],
            options={
                "verbose_name": "lineage",
                "verbose_name_plural": "lineages",
            },
        ),
        migrations.AddField(
            model_name="heartbeat",
            name="has_seen_proxy",
            field=models.BooleanField(
                default=False,
                help_text="The clocks then depend on it.",
                verbose_name="has seen the proxy",
            ),
        ),
        migrations.AddField(
            model_name="heartbeat",
            name="is_rehearsal",
            field=models.BooleanField(
                default=False,
                help_text="A restored copy, which is not the real site.",
                verbose_name="rehearsal",
            ),
        ),
        migrations.RunPython(make_lineage, migrations.RunPython.noop),
    ]
