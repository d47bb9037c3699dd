import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from liars.lib.migration_operations import Relabel


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_labels"),
        ("moderation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        Relabel(
            state_operations=[
                migrations.AlterModelOptions(
                    name="report",
                    options={"verbose_name": "report", "verbose_name_plural": "reports"},
                ),
                migrations.AlterField(
                    model_name="report",
                    name="created_at",
                    field=models.DateTimeField(verbose_name="created at"),
                ),
                migrations.AlterField(
                    model_name="report",
                    name="message",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="matches.chatmessage",
                        verbose_name="message",
                    ),
                ),
                migrations.AlterField(
                    model_name="report",
                    name="note",
                    field=models.CharField(blank=True, max_length=200, verbose_name="note"),
                ),
                migrations.AlterField(
                    model_name="report",
                    name="reporter",
                    field=models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reporter",
                    ),
                ),
                migrations.AlterField(
                    model_name="report",
                    name="verdict",
                    field=models.CharField(
                        blank=True,
                        choices=[("dismissed", "Dismissed"), ("removed", "Removed")],
                        db_index=True,
                        max_length=10,
                        verbose_name="verdict",
                    ),
                ),
            ]
        )
    ]
