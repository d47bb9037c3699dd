from django.db import migrations, models

from liars.lib.migration_operations import Relabel


class Migration(migrations.Migration):
    dependencies = [
        ("health", "0001_initial"),
    ]

    operations = [
        Relabel(
            state_operations=[
                migrations.AlterModelOptions(
                    name="pulse",
                    options={"verbose_name": "pulse", "verbose_name_plural": "pulses"},
                ),
                migrations.AlterField(
                    model_name="pulse",
                    name="at",
                    field=models.DateTimeField(verbose_name="time"),
                ),
                migrations.AlterField(
                    model_name="pulse",
                    name="process",
                    field=models.CharField(
                        help_text="Host and process id.",
                        max_length=300,
                        primary_key=True,
                        serialize=False,
                        verbose_name="process",
                    ),
                ),
                migrations.AlterField(
                    model_name="pulse",
                    name="silences",
                    field=models.JSONField(
                        help_text="For beat and each queue, the seconds since it last worked. Null if it never has.",
                        verbose_name="silences",
                    ),
                ),
            ]
        )
    ]
