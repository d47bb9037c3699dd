import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def accuse_authors(apps: Apps, schema_editor: object) -> None:
    said = apps.get_model("matches", "ChatMessage").objects.filter(pk=models.OuterRef("message"))
    reports = apps.get_model("moderation", "Report").objects
    reports.update(accused=models.Subquery(said.values("author")))


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_labels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="accused",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="accusations",
                to=settings.AUTH_USER_MODEL,
                verbose_name="accused",
            ),
        ),
        migrations.RunPython(accuse_authors, migrations.RunPython.noop),
    ]
